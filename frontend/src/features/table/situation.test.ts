import { expect, test } from "vitest";
import type { Table } from "@/server/types";
import { situationOf } from "./situation";

/** The viewer has the first seat, and waits for all the others. */
function titleWith(...others: object[]) {
  const seats = [{ kind: "player", name: "Ada" }, ...others];
  const table = { seats, you: 0, to_move: [...seats.keys()].slice(1), legal_moves: [] };
  return situationOf(table as unknown as Table, null).title;
}

test.each(["You", "you.", "ＹＯＵ"])("an opponent named %s is not taken for the viewer", (name) => {
  expect(titleWith({ kind: "player", name })).toBe(`Waiting for “${name}” (another player)`);
});

test("the status names those who are awaited, and says what a computer is doing", () => {
  const engine = { kind: "engine", name: "Engine" };
  const model = (llm: object) => ({ kind: "llm", name: "Muse", llm });
  expect([
    titleWith({ kind: "player", name: "Young" }, engine),
    titleWith(engine),
    titleWith(engine, engine),
    titleWith(model({})),
    titleWith(model({ called_at: "now" })),
    titleWith(model({ pause: {} }), engine),
  ]).toEqual([
    "Waiting for Young and Engine",
    "Engine is thinking",
    "Engine 1 and Engine 2 are thinking",
    "About to ask Muse",
    "Muse is thinking",
    "Muse is paused",
  ]);
});
