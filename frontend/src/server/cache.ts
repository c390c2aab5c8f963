// The one copy of the server's state. Components read it with `useQuery`, and never keep a copy of their own.

import { notifyManager, type Query, QueryClient } from "@tanstack/preact-query";
import { onWake } from "@/lib/browser";
import { watch } from "@/lib/watch";
import { identity } from "./identity";
import { socket } from "./live";
import { Refetcher } from "./refetcher";

export const cache = new QueryClient({
  defaultOptions: {
    // The refetcher decides when to ask again. A second of freshness lets a page use what its route has prefetched.
    queries: {
      retry: false,
      refetchOnWindowFocus: false,
      refetchOnReconnect: false,
      networkMode: "always",
      staleTime: 1000,
    },
  },
});
// The default, a timer, is held back for up to a minute in a hidden tab.
notifyManager.setScheduler(queueMicrotask.bind(globalThis));

export const refetcher = new Refetcher(cache, socket, () => document.hidden);

let otherTabs: BroadcastChannel | undefined;

export const refreshOtherTabs = () => otherTabs?.postMessage(null);

/** Fetches again all that is on show, in this tab and in the browser's others. Resolves once this tab has the replies. */
export function refreshEverything(): Promise<void> {
  refreshOtherTabs();
  return refreshThisTab();
}

async function refreshThisTab() {
  // A first fetch that is under way may have set out before the change. No change bears on a static query.
  const mayChange = ({ observers }: Query) => observers.some(({ options }) => options.staleTime !== "static");
  await cache.cancelQueries({ type: "active", predicate: mayChange });
  await cache.invalidateQueries();
}

/** Starts to keep the cache and the socket up to date. */
export function followServer() {
  otherTabs = new BroadcastChannel("kingscourt.changes");
  otherTabs.onmessage = refreshThisTab;
  onWake(() => {
    socket.wake();
    refetcher.wake();
  });
  addEventListener("offline", () => socket.drop());
  document.addEventListener("visibilitychange", () => socket.visibilityChanged(), { capture: true });
  watch(identity, () => socket.reopen());
}
