import type { Terms } from "@/server/clocks";
import type { Table } from "@/server/types";

export const SearchPill = () => null;
/** Stands in for the waiting room of a table that is a search for an opponent. Draws `children` if it is not this browser's search. */
export const PairingRoom = ({ children }: { table: Table; children: import("preact").VNode }) => children;
export async function findOpponent(_game: string, _terms: Terms) {}
