// A plan that is not saved yet, kept in this browser for a reload. Each table has its own.

import { load, save } from "@/lib/storage";
import type { Table } from "@/server/types";
import type { Line } from "./lines";

type Place = Pick<Table, "id" | "you" | "turn">;

interface Draft {
  place: string;
  lines: Line[];
}

/** Version 0.2.0 kept one draft for all tables, under this key. */
const SHARED_KEY = "plan-draft";

const keyOf = ({ id }: Place) => `plan-draft.${id}`;
const placeOf = ({ id, you, turn }: Place) => `${id} ${you} ${turn}`;

function stored(table: Place) {
  const shared = load<Draft | null>(SHARED_KEY, null);
  return load(keyOf(table), shared?.place.startsWith(`${table.id} `) ? shared : null);
}

/** The draft for this seat and turn, if there is one. */
export function loadDraft(table: Place) {
  const draft = stored(table);
  return draft?.place === placeOf(table) ? draft.lines : null;
}

export const saveDraft = (table: Place, lines: Line[]) => save(keyOf(table), { place: placeOf(table), lines });

export function forgetDraft(table: Place) {
  save(keyOf(table), null);
  if (stored(table)) save(SHARED_KEY, null);
}

/** Forgets a draft that was for an earlier turn, or for a game that is over. */
export function forgetOldDraft(table: Table) {
  if (table.result || Number(stored(table)?.place.split(" ")[2]) < table.turn) forgetDraft(table);
}
