import { signal } from "@preact/signals";

const flippedTable = signal("");

/** A review and its retry show the board the same way round, which only the player changes. */
export const isFlipped = (tableId: string) => flippedTable.value === tableId;

export function flip(tableId: string) {
  flippedTable.value = isFlipped(tableId) ? "" : tableId;
}
