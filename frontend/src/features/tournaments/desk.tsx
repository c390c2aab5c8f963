// What the organiser can do. Only the organiser loads it.

import { plural, t } from "@lingui/core/macro";
import type { ComponentType } from "preact";
import { api } from "@/server/api";
import { Button, LinkButton } from "@/ui/button";
import { ConfirmButton, DialogButton } from "@/ui/dialog";
import { Card } from "./card";
import {
  change,
  type DeskDialogProps,
  EngineDialog,
  NoticeDialog,
  RemovalDialog,
  SettingsDialog,
  SettleDialog,
} from "./desk-dialogs";
import { gamesUnderWay, pathOf, type Tournament } from "./tournament";

export function Desk({ tournament }: { tournament: Tournament }) {
  const { id, status, players, round, rounds, all_at_once, paused, joinable } = tournament;
  const tool = (label: string, Content: ComponentType<DeskDialogProps>) => (
    <DialogButton kind="quiet" dialog={(close) => <Content tournament={tournament} onClose={close} />}>
      {label}
    </DialogButton>
  );
  const cancelling = {
    title: t`Cancel this tournament?`,
    text: round ? t`Games under way end with no result, and nobody wins.` : t`Its invite link will stop working.`,
    action: t`Cancel the tournament`,
  };
  const cancel = () => api.post("/tournaments/{tournament_id}/cancel", { path: pathOf(tournament) });
  return (
    <Card label={t`Organiser`}>
      <h2>{t`You are the organiser`}</h2>
      {status === "waiting" && <StartButton tournament={tournament} />}
      {status === "playing" && round !== rounds && !all_at_once && (
        <Button onClick={() => change(tournament, { paused: !paused })}>
          {paused ? t`Resume` : t`Pause before the next round`}
        </Button>
      )}
      <div class="tournament-tools">
        {tool(t`Post a notice`, NoticeDialog)}
        {joinable && tool(t`Add the engine`, EngineDialog)}
        {gamesUnderWay(tournament).length > 0 && tool(t`Settle a game`, SettleDialog)}
        {players > 0 && tool(t`Remove a player`, RemovalDialog)}
        <LinkButton kind="quiet" href={`/tournaments/${id}?projector`}>{t`Projector view`}</LinkButton>
        {tool(t`Settings`, SettingsDialog)}
        <ConfirmButton kind="quiet" question={cancelling} onClick={cancel}>{t`Cancel it`}</ConfirmButton>
      </div>
    </Card>
  );
}

function StartButton({ tournament }: { tournament: Tournament }) {
  const { players, format, rounds } = tournament;
  const most = players - 1 + (players % 2);
  const isTooLong = format === "swiss" && (rounds ?? 0) > most;
  const shortened = plural(most, {
    one: `${players} players can play at most # round without meeting twice, so it will have that many.`,
    other: `${players} players can play at most # rounds without meeting twice, so it will have that many.`,
  });
  const asPlanned =
    format === "swiss"
      ? t`The first round begins at once. Latecomers can still join.`
      : t`The first round begins at once. Nobody can join after that.`;
  const title = plural(players, { one: "Start with # player?", other: "Start with # players?" });

  async function start() {
    const path = pathOf(tournament);
    if (isTooLong) await api.patch("/tournaments/{tournament_id}", { path, body: { rounds: most }, refresh: "none" });
    await api.post("/tournaments/{tournament_id}/start", { path });
  }

  return (
    <>
      <ConfirmButton
        kind="primary"
        disabled={players < 2}
        question={{ title, text: isTooLong ? shortened : asPlanned, action: t`Start`, kind: "primary" }}
        onClick={start}
      >{t`Start the tournament`}</ConfirmButton>
      {players < 2 && <small class="muted">{t`It needs at least two players.`}</small>}
    </>
  );
}
