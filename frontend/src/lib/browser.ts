// What the browser is doing, as signals and small helpers.

import { signal } from "@preact/signals";

export const isHidden = signal(globalThis.document?.hidden ?? false);
globalThis.document?.addEventListener("visibilitychange", () => {
  isHidden.value = document.hidden;
});

/** Calls `listener` when the player or the network is back, so that what is on show may be out of date. */
export function onWake(listener: () => void) {
  for (const type of ["focus", "online"]) addEventListener(type, listener);
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
  document.addEventListener("visibilitychange", () => document.hidden || listener());
}

/** Whether to skip animations. */
export const holdStill = () => document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;

export const sleep = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));

/** Joins the class names that apply. */
export const classes = (...names: (string | false | null | undefined)[]) =>
  names.filter(Boolean).join(" ") || undefined;
