// A table's time control: the ones that the site offers, and their names.

import { t } from "@lingui/core/macro";
import { duration } from "@/lib/format";
import { secondsUntil } from "./time";
import type { Schemas } from "./types";

/** A bank, a time for each move, or neither. */
export interface Terms {
  clock?: Schemas["ClockInfo"] | null;
  seconds_per_move?: number | null;
}

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];
/** With less than this share of its time left, a clock turns red. */
export const URGENT_SHARE = 0.2;

const bank = (initial: number, increment: number): Terms => ({
  clock: { initial_seconds: initial, increment_seconds: increment },
});

/** Only these are paired in a tap: the fewer there are, the sooner two players meet. */
export const FAST_BANKS = [bank(3 * MINUTE, 2), bank(5 * MINUTE, 3), bank(10 * MINUTE, 5)];
export const BANKS = [...FAST_BANKS, bank(7 * DAY, DAY)];
export const SECONDS_PER_MOVE = [MINUTE, 2 * MINUTE, 5 * MINUTE, DAY, 3 * DAY, 7 * DAY, 14 * DAY];

/** What a seat starts with, for a move or as its bank. It is 0 with no clock. */
export const secondsGiven = (terms: Terms) => terms.clock?.initial_seconds ?? terms.seconds_per_move ?? 0;

export const isFast = (terms: Terms) => secondsGiven(terms) > 0 && secondsGiven(terms) < HOUR;

export const isShortOfTime = (table: Terms & { deadline: string | null }) =>
  table.deadline !== null && secondsUntil(table.deadline) < URGENT_SHARE * secondsGiven(table);

/** "2 days 23 h left". */
export function timeLeft(seconds: number) {
  const [time, hours] = [duration(seconds), seconds >= 2 * DAY ? Math.floor((seconds % DAY) / HOUR) : 0];
  return hours ? t`${time} ${hours} h left` : t`${time} left`;
}

/** "3 days a move". A bank is "3+2" in minutes and seconds, or else "7 days + 1 day". */
export function clockName({ clock, seconds_per_move: perMove }: Terms) {
  const time = duration(secondsGiven({ clock, seconds_per_move: perMove }));
  if (!clock) return perMove ? t`${time} a move` : t`No clock`;
  const { initial_seconds: initial, increment_seconds: increment } = clock;
  if (initial < HOUR && initial % 30 === 0 && increment < 2 * MINUTE) return `${initial / MINUTE}+${increment}`;
  return increment ? `${time} + ${duration(increment)}` : t`${time} each`;
}

/** For whoever has never seen "3+2". */
export function clockMeaning(terms: Terms) {
  const [time, increment] = [duration(secondsGiven(terms)), duration(terms.clock?.increment_seconds ?? 0)];
  if (!terms.clock)
    return terms.seconds_per_move ? t`Each move is due within ${time}.` : t`Moves take as long as they take.`;
  return terms.clock.increment_seconds
    ? t`Each player has ${time}, and every move earns ${increment}.`
    : t`Each player has ${time}.`;
}
