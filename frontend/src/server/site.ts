// The queries that many parts of the site share.

import { identity, noteName } from "./identity";
import { apiQuery } from "./queries";
import type { GameFacts } from "./types";

/** The site's name, its contact, and what it offers. */
export const siteQuery = () => apiQuery("/site", { checkMs: Infinity });

/** What the server says of each game, by id: its seats, colours and levels, and what it allows. */
export const gamesQuery = () => ({
  ...apiQuery("/games", { isStatic: true }),
  select: byId,
});

const byId = ({ items }: { items: GameFacts[] }): Record<string, GameFacts> =>
  Object.fromEntries(items.map((game) => [game.id, game]));

/** The current player's account. It stays pending while there is no player. A new name reaches the browser's storage. */
export function meQuery(freshness: { checkMs?: number } = {}) {
  const options = apiQuery("/me", freshness);
  const queryFn: typeof options.queryFn = async (context) => {
    const me = await options.queryFn(context);
    noteName(me);
    return me;
  };
  return { ...options, queryFn, enabled: identity() !== null };
}
