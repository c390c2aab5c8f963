// The server's time, which alone decides a deadline. Never compare one with `Date.now()`.

import { signal } from "@preact/signals";

/** A correction of the time that is smaller than this can wait until a clock next ticks. */
const NOTICEABLE_MS = 1000;
/** Counts the larger corrections, so that a component which shows a time is drawn again. */
const corrections = signal(0);

// The server's time is this much ahead of `performance.now()`, which no change of the device's clock moves.
let offset = Date.now() - performance.now();
let quickestTrip = Infinity;

/**
 * Learns from a reply's Server-Time header. The server stamped it between `askedAt` and now, so the quickest reply tells
 * the time best. A slower reply counts only if it proves the estimate wrong, as after the device has slept.
 */
export function noteServerTime(stamp: string | null, askedAt: number) {
  const [time, now] = [Date.parse(stamp ?? ""), performance.now()];
  if (!time) return;
  const before = offset;
  const isQuickest = now - askedAt <= quickestTrip;
  if (isQuickest) quickestTrip = now - askedAt;
  if (isQuickest || offset < time - now) offset = time - now + quickestTrip / 2;
  else if (offset > time - askedAt) offset = time - askedAt - quickestTrip / 2;
  if (Math.abs(offset - before) > NOTICEABLE_MS) corrections.value = corrections.peek() + 1;
}

/** In milliseconds since 1970. */
export function serverNow() {
  corrections.value;
  return performance.now() + offset;
}

/** `time` is in RFC 3339. */
export const secondsUntil = (time: string) => (Date.parse(time) - serverNow()) / 1000;
