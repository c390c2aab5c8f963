import { plural, selectOrdinal, t } from "@lingui/core/macro";
import { gameName } from "@/games";
import { formatAppointment, listOf } from "@/lib/format";
import { clockName } from "@/server/clocks";
import type { Summary } from "./tournament";

/** "2½", "¾". */
export function pointsText(points: number) {
  const part = ["", "¼", "½", "¾"][4 * (points % 1)];
  return `${Math.floor(points) || (part ? "" : 0)}${part}`;
}

/** "½ point", "2½ points". */
export function scoreText(score: number) {
  const [roundedUp, points] = [Math.ceil(score), pointsText(score)];
  return plural(roundedUp, { one: `${points} point`, other: `${points} points` });
}

export const ordinal = (place: number) => selectOrdinal(place, { one: "#st", two: "#nd", few: "#rd", other: "#th" });

export const playerCount = (players: number) => plural(players, { one: "# player", other: "# players" });

function formatName({ format, double, rounds }: Summary) {
  const count = rounds ?? 0;
  if (format === "swiss") return plural(count, { one: "Swiss, # round", other: "Swiss, # rounds" });
  return double ? t`Double round robin` : t`Round robin`;
}

export const termsOf = (tournament: Summary) => [
  gameName(tournament.game),
  formatName(tournament),
  clockName(tournament),
];

/** How far a tournament has come. */
export function stageOf({ status, cancelled, starts_at, round, rounds, all_at_once }: Summary) {
  if (status === "waiting") {
    const time = starts_at && formatAppointment(starts_at);
    return time ? t`Starts ${time}` : t`Waiting for players`;
  }
  if (status === "finished") return cancelled ? t`Cancelled` : t`Finished`;
  if (!round) return t`Starting`;
  const last = rounds ?? round;
  return all_at_once ? t`All games are on` : t`Round ${round} of ${last}`;
}

/** "Won by Ada and Bo", or nothing. */
export function wonBy({ podium }: Summary) {
  const winners = listOf(podium.filter(({ place }) => place === 1).map(({ name }) => name));
  return winners && t`Won by ${winners}`;
}
