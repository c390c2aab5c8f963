import { t } from "@lingui/core/macro";
import { useInfiniteQuery } from "@tanstack/preact-query";
import { gameName } from "@/games";
import { classes } from "@/lib/browser";
import { formatDate } from "@/lib/format";
import { pagedQuery } from "@/server/queries";
import { ShowMore } from "@/ui/states";
import type { Summary } from "./tournament";
import { ordinal, playerCount } from "./words";

/** The lines on a profile for the tournaments in which the player was placed. */
export function Podiums({ playerId }: { playerId: string }) {
  const podiums = useInfiniteQuery(
    pagedQuery("/players/{player_id}/podiums", { path: { player_id: playerId }, query: { limit: 5 } }),
  );
  if (!podiums.data?.length) return null;
  return (
    <>
      <h2>{t`Tournaments`}</h2>
      <ul class="card list">
        {podiums.data.map((tournament) => (
          <Placing key={tournament.id} tournament={tournament} playerId={playerId} />
        ))}
      </ul>
      <ShowMore query={podiums} />
    </>
  );
}

function Placing({ tournament, playerId }: { tournament: Summary; playerId: string }) {
  const { id, name, game, players, podium, changed_at } = tournament;
  const place = podium.find(({ player_id }) => player_id === playerId)?.place ?? 1;
  const facts = [gameName(game), playerCount(players), formatDate(changed_at, { dateStyle: "medium" })];
  return (
    <li>
      <a class="row entry" href={`/tournaments/${id}`}>
        <span class={classes("badge result", place === 1 && "gold")}>{ordinal(place)}</span>
        <div class="grow">
          <p class="who">
            <bdi>{name}</bdi>
          </p>
          <p class="muted small">{facts.join(" · ")}</p>
        </div>
      </a>
    </li>
  );
}
