import { expect, test } from "vitest";
import { joinHistory } from "./history";

const entries = (from: number, to: number) =>
  Array.from({ length: to - from }, (_, index) => ({
    turn: from + index,
    seat: index % 2,
    move: `move ${from + index}`,
  }));

const tableWith = (all: ReturnType<typeof entries>) => ({ history: all.slice(-200), history_count: all.length });

test("a short game needs nothing more", () => {
  expect(joinHistory([], tableWith(entries(0, 200)))).toEqual(entries(0, 200));
});

test("a long game joins on to what is known, if that reaches it", () => {
  const game = entries(0, 400);
  expect(joinHistory(game.slice(0, 201), tableWith(game))).toEqual(game);
  expect(joinHistory(game.slice(0, 200), tableWith(game))).toBeNull();
});

test("moves that were taken back are left out", () => {
  const game = [...entries(0, 298), ...entries(301, 305)];
  expect(joinHistory(entries(0, 300), tableWith(game))).toEqual(game);
});

test("moves that were taken back long ago do not join up", () => {
  expect(joinHistory(entries(0, 300), tableWith([...entries(0, 250), ...entries(301, 521)]))).toBeNull();
});
