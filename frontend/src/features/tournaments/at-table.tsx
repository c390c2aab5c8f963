// What a tournament's table has that others lack: the way back to the standings, and on to the next round.

import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/preact-query";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { GAMES } from "@/games";
import { address, navigate } from "@/lib/address";
import { useInterval } from "@/lib/hooks";
import { isFast } from "@/server/clocks";
import { identity } from "@/server/identity";
import type { Table } from "@/server/types";
import { Button, LinkButton } from "@/ui/button";
import { useEscort, visited } from "./escort";
import { tournamentQuery } from "./tournament";

/** Long enough to read how the game ended. */
const LINGER_MS = 5000;

/** The visit during which the player was last seen in play. The table draws a new link once its game has ended. */
let playedDuring: number | undefined;

export function TournamentLink({ table }: { table: Table }) {
  const { id, game, tournament_id, status, you, result, history } = table;
  const [standings, isPlaying] = [`/tournaments/${tournament_id}`, status === "playing" && you !== null];
  const [isLeaving, setLeaving] = useState(!isPlaying && isFast(table) && playedDuring === address.peek().visit);
  const row = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    visited.add(id);
    if (isPlaying) playedDuring = address.peek().visit;
  }, [id, isPlaying]);
  useInterval(() => navigate(standings), isLeaving && LINGER_MS);

  const awaitsRound = isFast(table) && identity() !== null && !isPlaying && !isLeaving;
  const { data } = useQuery({ ...tournamentQuery(String(tournament_id)), enabled: awaitsRound });
  useEscort(awaitsRound ? data : undefined);

  function stay() {
    playedDuring = undefined;
    setLeaving(false);
    row.current?.querySelector("a")?.focus();
  }

  if (!result) return <LinkButton icon="crown" href={standings}>{t`Tournament standings`}</LinkButton>;
  const review = history.length > 1 && GAMES[game]?.review?.(id);
  return (
    <div class="row table-next" ref={row}>
      <LinkButton kind="primary" href={standings}>{t`Back to the standings`}</LinkButton>
      {isLeaving && <Button onClick={stay}>{t`Stay here`}</Button>}
      {!isLeaving && review && <LinkButton icon="chart" href={review}>{t`Review`}</LinkButton>}
    </div>
  );
}
