import { expect, test } from "vitest";
import { asOf, effectOf, NEWCOMER, type Result, withRating, withStreak } from "./rating";

const SOLVED: Result = { owner: "", id: "abc", rating: 800, outcome: "solved", isFirst: true };

test("only a first try with no hint moves the rating", () => {
  const results: Partial<Result>[] = [{}, { outcome: "missed" }, { outcome: "hinted" }, { isFirst: false }];
  expect(results.map((each) => withRating(NEWCOMER, { ...SOLVED, ...each }).rating)).toEqual([880, 720, 800, 800]);
});

test("a streak counts each day once, starts again after a gap, and ends after a day unsolved", () => {
  const after = (...days: number[]) =>
    days.map((day) => ({ ...SOLVED, day: `2027-01-0${day}` })).reduce(withStreak, NEWCOMER);
  expect(after(1, 2, 2, 1)).toMatchObject({ streak: 2, last_day: "2027-01-02" });
  expect(after(1, 2, 4)).toMatchObject({ streak: 1, best_streak: 2 });
  expect(["2027-01-03", "2027-01-04"].map((today) => asOf(today, after(1, 2)).streak)).toEqual([2, 0]);
});

test("a change of rating is told only if the server made it", () => {
  const once = withRating(NEWCOMER, SOLVED);
  expect(effectOf(SOLVED, NEWCOMER, once)).toBe(80);
  expect(effectOf(SOLVED, once, once)).toBe("repeat");
  expect(effectOf(SOLVED, NEWCOMER, withRating(once, SOLVED))).toBe(0);
  expect(effectOf({ ...SOLVED, outcome: "hinted" }, once, once)).toBe(0);
});
