// A choice of game that is kept in the address.

import { t } from "@lingui/core/macro";
import { GAMES } from "@/games";
import { setQuery } from "@/lib/address";
import type { Schemas } from "@/server/types";
import { Choices } from "@/ui/form";

export type GameId = Schemas["NewTable"]["game"];

const IDS = Object.keys(GAMES) as GameId[];

/** The game that the address names, if the site has it. */
export const gameIn = (query: URLSearchParams) => IDS.find((id) => id === query.get("game"));

export const [FIRST_GAME] = IDS;

/** `all` labels a first choice, whose value is "". */
export function GameFilter({ value, all }: { value: string; all?: string }) {
  const games = Object.entries(GAMES).map(([id, { name }]) => [id, name] as const);
  return (
    <Choices
      legend={t`Game`}
      options={all ? [["", all], ...games] : games}
      value={value}
      onChange={(game) => setQuery({ game: game || null })}
    />
  );
}
