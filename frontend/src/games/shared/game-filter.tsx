// A choice of game that is kept in the address.

import { t } from "@lingui/core/macro";
import { GAMES } from "@/games";
import { setQuery } from "@/lib/address";
import { Choices } from "@/ui/form";

/** The game that the address names, if the site has it. */
export const gameIn = (query: URLSearchParams) => Object.keys(GAMES).find((id) => id === query.get("game"));

export const [FIRST_GAME] = Object.keys(GAMES);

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
