// A round's games, as small live boards.

import { plural, t } from "@lingui/core/macro";
import { keepPreviousData, useQuery } from "@tanstack/preact-query";
import { useMemo, useState } from "preact/hooks";
import { useShowcases } from "@/games/showcases";
import type { Showcase } from "@/games/types";
import { classes } from "@/lib/browser";
import { listOf } from "@/lib/format";
import { apiQuery } from "@/server/queries";
import type { TableSummary } from "@/server/types";
import { Button } from "@/ui/button";
import { KeepsFocus } from "@/ui/keeps-focus";
import { gamesUnderWay, namesIn, type Pairing, pathOf, type Tournament } from "./tournament";
import { pointsText } from "./words";
import "./boards.css";

const [AT_FIRST, ALL] = [12, 100];
/** A socket takes 100 topics. */
const MOST_FOLLOWED = 90;

export function Boards({ tournament }: { tournament: Tournament }) {
  // The round that the viewer has turned to. With none, the boards follow whichever round is being played.
  const [chosen, setChosen] = useState<number | null>(null);
  const [limit, setLimit] = useState(AT_FIRST);
  const current = gamesUnderWay(tournament)[0]?.round ?? tournament.round;
  const round = chosen ?? current;
  const { games, tables: ids, byes } = tournament.schedule[round - 1];
  const { data } = useQuery({
    ...apiQuery("/tournaments/{tournament_id}/tables", {
      path: pathOf(tournament),
      query: { round, limit },
      topics: ids.slice(0, Math.min(limit, MOST_FOLLOWED)).map((id) => `table:${id}`),
      pollMs: 3000,
    }),
    placeholderData: keepPreviousData,
  });
  const showcase = useShowcases().data?.[tournament.game];
  const [tables, nameOf] = [new Map(data?.items.map((table) => [table.id, table])), namesIn(tournament)];
  const turnTo = (next: number) => setChosen(next === current ? null : next);
  const notes = [
    ...games
      .filter(({ table_id }) => !table_id)
      .map(({ players, points }) => forfeitNote(nameOf(players[points?.indexOf(1) ?? 0]))),
    ...(byes.length ? [byeNote(byes.map(nameOf))] : []),
  ];
  return (
    <KeepsFocus as="section" class="stack" aria-label={t`Games`}>
      <div class="row">
        <h2 class="grow">{t`Round ${round}`}</h2>
        <Button
          kind="quiet"
          icon="back"
          label={t`Earlier round`}
          repeats
          disabled={round === 1}
          onClick={() => turnTo(round - 1)}
        />
        <Button
          kind="quiet"
          icon="forward"
          label={t`Later round`}
          repeats
          disabled={round === tournament.round}
          onClick={() => turnTo(round + 1)}
        />
      </div>
      <ul class="tournament-boards">
        {games
          .filter(({ table_id }) => table_id)
          .slice(0, limit)
          .map((game) => (
            <Tile
              key={game.table_id}
              game={game}
              names={game.players.map(nameOf)}
              table={tables.get(game.table_id ?? "")}
              showcase={showcase}
            />
          ))}
      </ul>
      {ids.length > limit && <Button onClick={() => setLimit(ALL)}>{t`Show all boards`}</Button>}
      {notes.length > 0 && <p class="muted small">{notes.join(" ")}</p>}
    </KeepsFocus>
  );
}

const forfeitNote = (name: string) => t`${name} wins by forfeit.`;

function byeNote(resting: string[]) {
  const [count, names] = [resting.length, listOf(resting)];
  return plural(count, { one: `${names} has the bye.`, other: `${names} have byes.` });
}

interface TileProps {
  game: Pairing;
  names: string[];
  table?: TableSummary;
  showcase?: Showcase;
}

function Tile({ game: { table_id, points, forfeit }, names, table, showcase }: TileProps) {
  // Of a hundred boards, only those with a new move are drawn again.
  const picture = useMemo(() => table && showcase && <showcase.Thumbnail table={table} />, [table, showcase]);
  const note = forfeit ? t`Forfeit` : !points && table && showcase?.progress?.(table);
  return (
    <li>
      <a class="card" href={`/t/${table_id}`}>
        <span class="picture">
          {picture}
          {note && <span class="badge">{note}</span>}
        </span>
        {names.map((name, seat) => {
          const { color, score } = table?.seats[seat] ?? {};
          return (
            <span key={seat} class={classes("row", !points && table?.to_move.includes(seat) && "to-move")}>
              {color && (
                <span class={`disc-mark ${color}`} role="img" aria-label={color === "black" ? t`black` : t`white`} />
              )}
              <bdi class="grow" translate={false}>
                {name}
              </bdi>
              {points ? (
                <b class={classes("badge", points[seat] > 0 && "accent")}>{pointsText(points[seat])}</b>
              ) : (
                <small class="muted" title={t`Score in the game`}>
                  {score}
                </small>
              )}
            </span>
          );
        })}
      </a>
    </li>
  );
}
