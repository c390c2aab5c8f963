// Help from the engine, and the ways to end a game.

import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/preact-query";
import { hasCompany, isContending } from "@/games/shared/seats";
import { request } from "@/server/request";
import { gamesQuery } from "@/server/site";
import { changeTable } from "@/server/tables";
import type { Table } from "@/server/types";
import { Button } from "@/ui/button";
import { ConfirmButton } from "@/ui/dialog";
import { toast } from "@/ui/toast";

export const isAgainstEngine = ({ seats, you }: Table) =>
  seats.every(({ kind }, seat) => seat === you || kind === "engine");

interface Props {
  table: Table;
  /** A move is on its way, and the turn that a hint or a takeback would name is over. */
  isSending: boolean;
  onHint(): Promise<void>;
}

export function Actions({ table, isSending, onHint }: Props) {
  const { turn, you, can_abandon: canAbandon } = table;
  const isPlaying = isContending(table);
  const isHelped = isPlaying && isAgainstEngine(table) && !table.tournament_id;
  const game = useQuery({ ...gamesQuery(), enabled: isHelped || (isPlaying && !canAbandon) }).data?.[table.game];
  if (!isPlaying && !canAbandon) return null;

  const mayTakeBack = isHelped && game?.allows_takebacks && table.history.some(({ seat }) => seat === you);
  const mayOfferDraw =
    !canAbandon && game?.allows_draws && (isAgainstEngine(table) || hasCompany(table)) && table.draw_offer === null;
  const takeBack = () =>
    changeTable(table, (path) => request("post", "/tables/{table_id}/takeback", { path, body: { turn } }));
  return (
    <div class="row table-actions">
      {isHelped && <Button kind="quiet" icon="bulb" onClick={() => isSending || onHint()}>{t`Hint`}</Button>}
      {mayTakeBack && <Button kind="quiet" icon="undo" onClick={() => isSending || takeBack()}>{t`Take back`}</Button>}
      {mayOfferDraw && <Button kind="quiet" icon="equal" onClick={() => offerDraw(table)}>{t`Offer a draw`}</Button>}
      {canAbandon ? <Abandon table={table} /> : <Resign table={table} />}
    </div>
  );
}

async function offerDraw(table: Table) {
  const body = { action: "offer" } as const;
  const { result } = await changeTable(table, (path) => request("post", "/tables/{table_id}/draw", { path, body }));
  // The engine answers at once.
  if (!result && !hasCompany(table))
    toast(t`The engine plays on. It agrees after a long spell with no capture, unless it is ahead.`);
}

function Abandon({ table }: { table: Table }) {
  const question =
    table.you === null
      ? { title: t`Stop this game?`, text: t`It ends with no result.`, action: t`Stop the game` }
      : {
          title: t`Abandon this game?`,
          text: t`Not everyone has moved yet, so it ends with no result.`,
          action: t`Abandon`,
        };
  const abandon = () => changeTable(table, (path) => request("post", "/tables/{table_id}/abandon", { path }));
  return (
    <ConfirmButton kind="quiet" icon="close" question={question} onClick={abandon}>
      {question.action}
    </ConfirmButton>
  );
}

function Resign({ table }: { table: Table }) {
  const text =
    table.seats.length > 2 ? t`The engine will play on in your seat, which cannot win.` : t`Your opponent will win.`;
  const question = { title: t`Resign this game?`, text, action: t`Resign` };
  const resign = () => changeTable(table, (path) => request("post", "/tables/{table_id}/resign", { path }));
  return (
    <ConfirmButton kind="quiet" icon="flag" question={question} onClick={resign}>
      {question.action}
    </ConfirmButton>
  );
}
