import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { isShortOfTime, seatTime, timeLeftText, timeToMove } from "./clocks";
import { serverNow } from "./time";
import type { Seat } from "./types";

const [HOUR, DAY] = [3600, 86_400];

const after = (seconds: number) => new Date(serverNow() + 1000 * seconds).toISOString();
const hoursOf = (time: { seconds: number } | null) => time && Math.round(time.seconds / HOUR);
const person = (facts: Partial<Seat> = {}) =>
  ({ kind: "player", out: null, time_left_ms: null, holiday_ms: null, holiday_until: null, ...facts }) as Seat;
const away = (days: number) => person({ holiday_until: after(days * DAY), holiday_ms: 1000 * days * DAY });

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("on holiday the time left stands still, and runs on from there afterwards", () => {
  const deadline = after(10 * DAY + 3 * HOUR);
  const table = { seconds_per_move: DAY, deadline, seats: [away(10), person()], to_move: [0], you: 0 };
  const readings = [0, 4 * DAY, 6 * DAY + HOUR].map((seconds) => {
    vi.advanceTimersByTime(1000 * seconds);
    return [hoursOf(timeToMove(table)), timeToMove(table)?.isRunning, isShortOfTime(table)];
  });
  expect(readings).toEqual([
    [3, false, false],
    [3, false, false],
    [2, true, true],
  ]);
  expect(timeLeftText({ seconds: 3 * HOUR, isRunning: false })).toBe("3 hours left, paused");
});

test("where several are to move, the viewer sees their own time, and anyone else the shortest", () => {
  const seats = [
    person({ time_left_ms: 9000 * HOUR }),
    person({ time_left_ms: 5000 * HOUR }),
    person({ kind: "engine" }),
  ];
  const clock = { initial_seconds: DAY, increment_seconds: 0 };
  const table = { clock, deadline: after(4 * HOUR), seats, to_move: [0, 1, 2] };
  expect([0, 1, null].map((you) => hoursOf(timeToMove({ ...table, you })))).toEqual([8, 4, 4]);
  expect(seatTime({ ...table, you: 0 }, 2)).toBeNull();
});

test("one seat's holiday does not stop another's time", () => {
  const table = {
    seconds_per_move: DAY,
    deadline: after(5 * HOUR),
    seats: [away(3), person()],
    to_move: [0, 1],
    you: 1,
  };
  vi.advanceTimersByTime(1000 * HOUR);
  expect([0, 1].map((seat) => hoursOf(seatTime(table, seat)))).toEqual([5, 4]);
});
