// A tournament's query, and the facts that several parts read from its reply.

import { cache } from "@/server/cache";
import { isFast } from "@/server/clocks";
import { type ApiQuery, apiQuery } from "@/server/queries";
import type { Schemas } from "@/server/types";

export type Tournament = Schemas["TournamentView"];
export type Summary = Schemas["TournamentSummary"];
export type Standing = Schemas["TournamentStanding"];
export type Pairing = Schemas["TournamentGame"];

/** In a large field many results come each second, and every player is following. So a larger field is fetched less often. */
const GAP_MS_A_PLAYER = 15;

export function tournamentQuery(id: string) {
  const gapMs = () => Math.max(1000, GAP_MS_A_PLAYER * (cache.getQueryData(query.queryKey)?.players ?? 0));
  const query: ApiQuery<Tournament> = apiQuery("/tournaments/{tournament_id}", {
    path: { tournament_id: id },
    topics: [`tournament:${id}`],
    // A hidden tab follows no topic, but it hears of the player's own new table.
    isAffectedBy: ({ type, tournament_id, turn }) =>
      tournament_id === id || (document.hidden && type === "table" && turn === 0),
    isUrgent: (tournament) => isFast(tournament) && tournament.you !== null && tournament.status !== "finished",
    get gapMs() {
      return gapMs();
    },
    get pollMs() {
      return 2 * gapMs();
    },
  });
  return query;
}

/** The `path` of a request about this tournament. */
export const pathOf = ({ id }: Summary) => ({ tournament_id: id });

export const gamesUnderWay = ({ schedule }: Tournament) =>
  schedule.flatMap(({ games }, index) =>
    games.filter(({ points }) => !points).map((game) => ({ ...game, round: index + 1 })),
  );

/** The viewer's games under way. */
export const myGames = (tournament: Tournament) =>
  gamesUnderWay(tournament).filter(({ players }) => players.includes(tournament.you ?? ""));

/** Returns the function that gives a player's name by id. */
export function namesIn({ standings }: Tournament) {
  const names = new Map(standings.map(({ player_id, name }) => [player_id, name]));
  return (id: string) => names.get(id) ?? "";
}
