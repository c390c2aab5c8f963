// The form for a new table. Its address may hold `game`, `position`, `color`, `listed`, `opponent=llm`, or the `player`
// of a challenge.

import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/preact-query";
import { profileQuery, useMyProgress } from "@/features/ladder";
import { FIRST_GAME, GameFilter, gameIn } from "@/games/shared/game-filter";
import { mayPlay, SignInToPlay } from "@/games/shared/play-button";
import { identity } from "@/server/identity";
import { apiQuery } from "@/server/queries";
import { gamesQuery } from "@/server/site";
import type { PageProps } from "@/ui/page";
import { Loaded } from "@/ui/states";
import { useTitle } from "@/ui/title";
import { TableForm } from "./table-form";
import "./new-game.css";

export default function NewGamePage({ query }: PageProps) {
  useTitle(t`New game`);
  return (
    <div class="narrow stack new-game">
      <h1>{t`New game`}</h1>
      {mayPlay() ? (
        <Options query={query} />
      ) : (
        <>
          <p>{t`Only members can play on this site.`}</p>
          <SignInToPlay />
        </>
      )}
    </div>
  );
}

function Options({ query }: Pick<PageProps, "query">) {
  useMyProgress(); // which raises the level after a win on another device
  const [id, challengedId] = [gameIn(query) ?? FIRST_GAME, query.get("player")];
  const games = useQuery(gamesQuery());
  const challenged = useQuery({ ...profileQuery(challengedId ?? ""), enabled: Boolean(challengedId) });
  const people = usePastOpponents();
  if (challenged.data) people.set(challenged.data.id, challenged.data.name);
  const form = (
    <Loaded query={games}>{(facts) => <TableForm key={id} game={facts[id]} people={people} query={query} />}</Loaded>
  );
  return (
    <>
      {!query.has("position") && <GameFilter value={id} />}
      {challengedId ? <Loaded query={challenged}>{() => form}</Loaded> : form}
    </>
  );
}

/** Names by id, from the player's latest tables. */
function usePastOpponents() {
  const me = identity()?.id;
  const { data: page } = useQuery({ ...apiQuery("/me/tables", { query: { limit: 100 } }), enabled: Boolean(me) });
  const people = new Map<string, string>();
  for (const { kind, player_id: id, name } of page?.items.flatMap(({ seats }) => seats) ?? [])
    if (kind === "player" && id && name && id !== me) people.set(id, name);
  return people;
}
