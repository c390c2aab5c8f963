import type { Table } from "@/server/types";

/** At a tournament's table: the way back to it, and the escort there when the game ends. */
export const TournamentLink = (_: { table: Table }) => null;
export const Podiums = (_: { playerId: string }) => null;
