import { expect, test } from "vitest";
import { spelling, withLine, withoutBranch } from "./lines";

const lines = (...texts: string[]) => texts.map((text) => text.split(" "));

test("a line extends its start, adds a branch, or replaces a reply with all that followed it", () => {
  const plan = lines("a A b B", "c C");
  expect(withLine(plan, ["a", "A"])).toEqual(plan);
  expect(withLine(plan, ["c", "C", "d", "D"])).toEqual(lines("a A b B", "c C d D"));
  expect(withLine(plan, ["a", "A", "e", "E"])).toEqual(lines("a A b B", "c C", "a A e E"));
  expect(withLine(plan, ["a", "Z"])).toEqual(lines("a Z", "c C"));
});

test("removing a branch keeps what led to it", () => {
  expect(withoutBranch(lines("a A b B", "c C"), ["a", "A"])).toEqual(lines("c C"));
  expect(withoutBranch(lines("a A b B"), ["a", "A", "b", "B"])).toEqual(lines("a A"));
});

test("another route to the same position is the same move", () => {
  const position = "8/8/5w2/3b4/2b1b3/2bb4/8/8 b 0";
  expect(spelling(lines("c3-c5-e5 f6-e6"), [], position, "c3-e3-e5")).toBe("c3-c5-e5");
  expect(spelling(lines("c3-c5-e5 f6-e6"), [], position, "c3-e3")).toBe("c3-e3");
});
