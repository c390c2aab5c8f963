import { useEffect, useRef } from "preact/hooks";
import { address } from "@/lib/address";
import { isHidden } from "@/lib/browser";
import { useChange, useWindowEvent } from "@/lib/hooks";
import { identity } from "@/server/identity";
import { socket } from "@/server/live";
import { keepUp } from "./device";
import { closeDone, closeSeen } from "./stale";

/** A tab or an installed app can stay open for weeks. It checks its subscription when shown, at most this often. */
const RECHECK_MS = 3_600_000;

/** Whatever fails here is tried again at the next occasion. */
const quietly = (work: Promise<unknown>) => void work.catch(() => {});

/** The service worker asks this when a notification is tapped. */
function tellPage({ data, ports }: MessageEvent) {
  if (data === "which-page") ports[0].postMessage(address.peek().path);
}

export function Upkeep() {
  const [token, path, hidden] = [identity()?.token, address.value.path, isHidden.value];
  const checkedAt = useRef(0);
  function checkSubscription() {
    checkedAt.current = Date.now();
    quietly(keepUp());
  }
  useEffect(checkSubscription, [token]);
  useWindowEvent("online", checkSubscription);
  useChange(hidden, () => hidden || Date.now() - checkedAt.current < RECHECK_MS || checkSubscription());

  useEffect(() => quietly(closeSeen()), [path, hidden]);
  useEffect(() => {
    if (token && !hidden) quietly(closeDone());
  }, [token, path, hidden]);
  useEffect(() => {
    if (!token) return;
    return socket.listen({
      onMessage: ({ type, table_id }) => ["table", "following"].includes(type) && quietly(closeDone(table_id)),
    });
  }, [token]);

  useEffect(() => {
    navigator.serviceWorker?.addEventListener("message", tellPage);
    return () => navigator.serviceWorker?.removeEventListener("message", tellPage);
  }, []);
  return null;
}
