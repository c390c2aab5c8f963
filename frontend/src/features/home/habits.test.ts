import { expect, test } from "vitest";
import { FAST_BANKS } from "@/server/clocks";
import type { Seat } from "@/server/types";
import { habitsIn, keyOf, type PlayedTable } from "./habits";

const [BLITZ] = FAST_BANKS;

const against = (others: Partial<Seat>[], more: Partial<PlayedTable> = {}) => ({
  seats: [{ kind: "player" }, ...others] as Seat[],
  ...more,
});
const [PERSON, ENGINE] = [{ kind: "player" }, { kind: "engine" }] as const;

/** The tables are given from the oldest. */
function habits(...tables: ReturnType<typeof against>[]) {
  const base = { game: "court", you: 0, invited: false };
  const whole = tables.map((table, day) => ({ ...base, created_at: new Date(2027, 0, day).toISOString(), ...table }));
  return habitsIn(whole).map(keyOf);
}

test.each([
  [against([PERSON], BLITZ), "pairing court 2 3+2"],
  [against([{ kind: "open" }], BLITZ), "pairing court 2 3+2"],
  [against([PERSON, PERSON], BLITZ), "friend court 3 3+2"],
  [against([PERSON], { seconds_per_move: 3 * 86_400 }), "friend court 2 3 days a move"],
  [against([ENGINE, ENGINE, ENGINE]), "engine court 4 No clock"],
  [against([{ kind: "engine", llm: {} as Seat["llm"] }]), "model court 2 No clock"],
])("table %# is a habit of its own kind", (table, key) => {
  expect(habits(table)).toEqual([key]);
});

test("an invitation and a game between computers say nothing", () => {
  expect(habits(against([PERSON], { invited: true }), against([ENGINE], { you: null }))).toEqual([]);
});

test("each clock of a pairing is offered, but only the usual way to invite a friend", () => {
  const daily = against([PERSON], { seconds_per_move: 86_400 });
  const pairings = FAST_BANKS.slice(1).map((terms) => against([PERSON], terms));
  expect(habits(...pairings, daily, daily, against([PERSON]))).toEqual([
    "friend court 2 1 day a move",
    "pairing court 2 10+5",
    "pairing court 2 5+3",
  ]);
});

test("one game does not displace a habit, but a run of them does", () => {
  const [blitz, engine] = [against([PERSON], BLITZ), against([ENGINE])];
  const before = Array(20).fill(engine);
  expect(habits(...before, blitz)[0]).toMatch("engine");
  expect(habits(...before, ...Array(5).fill(blitz))[0]).toMatch("pairing");
});
