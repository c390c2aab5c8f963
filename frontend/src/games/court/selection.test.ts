import { expect, test } from "vitest";
import { afterPress, isComplete, mayPress, NOTHING, pickOf, selectionOf } from "./selection";

// A King is waiting, so the second King may be taken only after the Queen.
const LEGAL = ["QC", "7H", "QC+KS", "QC+7H", "7H+QC"];
const WITH_JOKER = { ...NOTHING, usesJoker: true };

test("a press chooses one card in place of the last, and a second press puts it back", () => {
  const chosen = ["QC", "7H"].reduce(afterPress, NOTHING);
  expect([pickOf(chosen), isComplete(chosen, LEGAL)]).toEqual(["7H", true]);
  expect(afterPress(chosen, "7H")).toEqual(NOTHING);
});

test("a blocked card can be chosen only after the card that frees it", () => {
  const starts = [NOTHING, WITH_JOKER, afterPress(WITH_JOKER, "7H"), afterPress(WITH_JOKER, "QC")];
  expect(starts.map((selection) => mayPress(selection, "KS", LEGAL))).toEqual([false, false, false, true]);
});

test("a Joker's pick needs two cards, of which the second can be changed", () => {
  expect(isComplete(afterPress(WITH_JOKER, "QC"), LEGAL)).toBe(false);
  const chosen = ["QC", "7H", "KS"].reduce(afterPress, WITH_JOKER);
  expect([chosen, isComplete(chosen, LEGAL)]).toEqual([selectionOf("QC+KS"), true]);
  expect(afterPress(chosen, "QC")).toEqual(WITH_JOKER);
});
