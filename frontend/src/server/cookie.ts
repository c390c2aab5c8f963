// Keeps a way back to the session in a cookie, since Safari wipes a site's storage after a week away.

import { t } from "@lingui/core/macro";
import { batch } from "@preact/signals";
import { load, save } from "@/lib/storage";
import { watch } from "@/lib/watch";
import { catchUp, identity, setIdentity, tellIdentityNews } from "./identity";
import { request } from "./request";

let latest = Promise.resolve();

/** Renews the cookie once a day. With nobody signed in, asks whose session the cookie holds. */
async function settle() {
  const player = identity();
  const state = `${new Date().toDateString()} ${player?.token.slice(-6)}`;
  if (load("cookie", "") === state) return;
  const kept = player
    ? void (await request("put", "/sessions/cookie"))
    : (await request("post", "/sessions/cookie")).data.session;
  if (!kept) return void save("cookie", state);
  if (catchUp() || identity()) return;
  const { name } = kept;
  batch(() => {
    setIdentity(kept);
    tellIdentityNews(t`Welcome back, ${name}.`);
  });
}

export function settleCookie() {
  latest = latest.catch(() => {}).then(settle);
  return latest;
}

export function followCookie() {
  const tryToSettle = () => settleCookie().catch(() => {});
  watch(identity, tryToSettle);
  addEventListener("online", tryToSettle);
}
