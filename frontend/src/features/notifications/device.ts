// Turning push on and off in this browser, and keeping it on.

import { t } from "@lingui/core/macro";
import { sleep } from "@/lib/browser";
import { UserError } from "@/lib/errors";
import { save } from "@/lib/storage";
import { api } from "@/server/api";
import { settleCookie } from "@/server/cookie";
import { identity } from "@/server/identity";
import { lastSubscription, pushSupport } from "./state";
import { exclusively, idOf, type PushBrowser, type PushServer, reconcile, subscribe } from "./subscription";

/** A browser that cannot reach its push service never says so. */
const TIMEOUT_MS = 20_000;

const registration = () => navigator.serviceWorker.getRegistration();

export const shownNotifications = async () => (await (await registration())?.getNotifications()) ?? [];

const browser: PushBrowser = {
  getSubscription: async () => (await (await registration())?.pushManager?.getSubscription()) ?? null,
  async subscribe(options) {
    const subscribing = navigator.serviceWorker.ready.then(({ pushManager }) => pushManager.subscribe(options));
    const made = await Promise.race([subscribing.catch(() => null), sleep(TIMEOUT_MS)]);
    if (made) return made;
    throw new UserError(t`This browser could not reach its notification service. A private window has none.`);
  },
};

const server: PushServer = {
  publicKey: async () => (await api.get("/push-key")).public_key,
  list: () => api.get("/me/push-subscriptions"),
  add: (body) => api.post("/me/push-subscriptions", { body }),
  remove: (subscription_id) => api.delete("/me/push-subscriptions/{subscription_id}", { path: { subscription_id } }),
};

export const removeDevice = server.remove;

/** The id of the subscription that the browser holds, whether or not the server lists it. */
export async function heldId() {
  const held = pushSupport() === "ready" && (await browser.getSubscription());
  return held ? idOf(held) : null;
}

async function remember(subscription: PushSubscription, player?: string) {
  save("push", { id: await idOf(subscription), player });
  save("push-off", null);
}

/** Call it straight from a tap, since Safari lets a page ask for permission only then. */
export async function turnOn() {
  const answer = await Notification.requestPermission();
  if (answer === "denied")
    throw new UserError(t`Notifications are blocked. You can allow them in the browser’s settings.`);
  if (answer !== "granted") throw new UserError(t`Notifications stay off until you allow them.`);
  const player = identity()?.id;
  await exclusively(async () => remember(await subscribe(browser, server), player));
}

export const turnOff = (id: string) =>
  exclusively(async () => {
    await server.remove(id);
    save("push-off", true);
    await endSubscription();
  });

/** Ends the subscription at its push service, which then tells the server that it is gone. */
async function endSubscription() {
  save("push", null);
  for (const notification of await shownNotifications()) notification.close();
  await (await browser.getSubscription())?.unsubscribe();
}

/** Renews the subscription if it has lapsed. Ends it if it was removed, or if its player is no longer the one here. */
export async function keepUp() {
  if (!identity()) await settleCookie(); // after storage is wiped, the cookie brings the player back
  await exclusively(async () => {
    const [player, last] = [identity()?.id, lastSubscription()];
    if (!(last || (await browser.getSubscription()))) return;
    if (!player || Notification.permission !== "granted") {
      await endSubscription();
      if (last && last.player === player) await server.remove(last.id);
      return;
    }
    const current = await reconcile(browser, server, last?.id);
    if (current) return remember(current, player);
    if (last?.player === player) save("push-off", true);
    await endSubscription();
  });
}
