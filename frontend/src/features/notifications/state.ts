// What can be known of push in this browser without waiting for anything.

import { load } from "@/lib/storage";

/** The subscription that this browser last had in force. It is kept to renew one that the browser has changed. */
export interface LastSubscription {
  id: string;
  player: string;
}

export const lastSubscription = () => load<LastSubscription | null>("push", null);

/** Whether this browser can be pushed to. An iPhone or iPad can only once the site is on its Home Screen. */
export function pushSupport() {
  const { userAgent, maxTouchPoints } = navigator;
  const isApple = /iPhone|iPad/.test(userAgent) || (/Mac/.test(userAgent) && maxTouchPoints > 1);
  if (isApple && !matchMedia("(display-mode: standalone)").matches) return "home-screen";
  if (!("PushManager" in window && "serviceWorker" in navigator)) return "none";
  return Notification.permission === "denied" ? "blocked" : "ready";
}

/** The browser's permission outlasts storage, as its subscription does. */
export const hasAskedForPush = () =>
  Boolean(lastSubscription()) || (pushSupport() === "ready" && Notification.permission === "granted");

/** Whether push is possible here, and neither on nor turned off. */
export const mayOfferPush = () =>
  ["ready", "home-screen"].includes(pushSupport()) && !lastSubscription() && !load("push-off", false);
