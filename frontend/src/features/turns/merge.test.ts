import { expect, test } from "vitest";
import { mergeTurns } from "./merge";

const list = (ids: string, updatedAt: number, isFollowed = false) => ({
  data: [...ids].map((id) => ({ id })),
  updatedAt,
  isFollowed,
});
const table = (id: string, isWaiting: boolean, updatedAt: number, isFollowed = false) => ({
  data: { table: { id }, isWaiting },
  updatedAt,
  isFollowed,
});
const merged = (...reports: Parameters<typeof mergeTurns>) =>
  mergeTurns(...reports)
    .map(({ id }) => id)
    .join("");

test("a table on show overrules even a later list, which keeps its order", () => {
  expect(merged(list("abc", 2), undefined, [table("a", false, 1, true)])).toBe("bc");
  expect(merged(list("abc", 2), undefined, [table("a", true, 1, true), table("d", true, 1, true)])).toBe("abcd");
});

test("a table that was left counts until the list is newer", () => {
  expect(merged(list("ab", 1), undefined, [table("a", false, 2)])).toBe("b");
  expect(merged(list("ab", 3), undefined, [table("a", false, 2)])).toBe("ab");
});

test("the front page's list counts while it is on show or newer, and outdates a table that was left before", () => {
  expect(merged(list("a", 3), list("bc", 2, true), [table("b", false, 1)])).toBe("bc");
  expect(merged(list("a", 1), list("bc", 2), [table("b", false, 3, true)])).toBe("c");
  expect(merged(list("a", 3), list("bc", 2), [])).toBe("a");
});
