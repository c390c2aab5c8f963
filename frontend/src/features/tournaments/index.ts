import { lazy } from "@/ui/lazy";

/** At a tournament's table: the way back to the standings, and on to the next round. */
export const TournamentLink = lazy(async () => (await import("./at-table")).TournamentLink);
export const Podiums = lazy(async () => (await import("./podiums")).Podiums, { Failure: () => null });
