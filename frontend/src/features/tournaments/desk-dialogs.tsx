// The organiser's forms. A list starts with nothing chosen, so that a hasty tap does no harm.

import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/preact-query";
import { useState } from "preact/hooks";
import { api } from "@/server/api";
import { gamesQuery } from "@/server/site";
import type { Schemas } from "@/server/types";
import { Field, Toggle, useDraft } from "@/ui/form";
import { FormDialog } from "@/ui/form-dialog";
import { Select } from "@/ui/select";
import { Loaded } from "@/ui/states";
import { BreakField, fromLocalTime, NameField, RoundsField, StartField, toLocalTime } from "./fields";
import { gamesUnderWay, namesIn, pathOf, type Tournament } from "./tournament";

export interface DeskDialogProps {
  tournament: Tournament;
  onClose(): void;
}

export const change = (tournament: Tournament, body: Schemas["TournamentChanges"]) =>
  api.patch("/tournaments/{tournament_id}", { path: pathOf(tournament), body });

export function NoticeDialog({ tournament, onClose }: DeskDialogProps) {
  const [notice, setNotice] = useDraft(tournament.notice ?? "");
  return (
    <FormDialog
      title={t`Post a notice`}
      action={t`Post`}
      onSubmit={() => change(tournament, { notice })}
      onClose={onClose}
    >
      <Field label={t`Notice`} help={t`Everyone sees it at the top of this page. Leave it empty to take it down.`}>
        <textarea
          rows={4}
          maxLength={1000}
          dir="auto"
          value={notice}
          onInput={(event) => setNotice(event.currentTarget.value)}
        />
      </Field>
    </FormDialog>
  );
}

export function EngineDialog({ tournament, onClose }: DeskDialogProps) {
  const [chosen, setChosen] = useState(0);
  const games = useQuery(gamesQuery());
  const top = games.data?.[tournament.game].top_level ?? 0;
  const options = Array.from({ length: top }, (_, index) => index + 1)
    .filter((level) => !tournament.standings.some((line) => line.level === level))
    .map((level) => [level, t`Level ${level}`] as const);
  const add = () =>
    api.post("/tournaments/{tournament_id}/engines", { path: pathOf(tournament), body: { level: chosen } });
  return (
    <FormDialog title={t`Add the engine`} action={t`Add`} onSubmit={add} onClose={onClose}>
      <Loaded query={games} heading="h3">
        {() => (
          <Field label={t`Level`} help={t`Level 1 suits a beginner, and ${top} is full strength.`}>
            <Select options={options} value={chosen} onChange={setChosen} />
          </Field>
        )}
      </Loaded>
    </FormDialog>
  );
}

export function RemovalDialog({ tournament, onClose }: DeskDialogProps) {
  const [playerId, setPlayerId] = useState("");
  const options = tournament.standings
    .filter(({ left }) => left !== "removed")
    .map(({ player_id, name }) => [player_id, name] as const);
  const help = tournament.round
    ? t`They cannot come back. They lose any game under way, and are ranked last.`
    : t`They cannot come back.`;
  const remove = () =>
    api.delete("/tournaments/{tournament_id}/players/{player_id}", {
      path: { ...pathOf(tournament), player_id: playerId },
    });
  return (
    <FormDialog title={t`Remove a player`} action={t`Remove`} onSubmit={remove} onClose={onClose}>
      <Field label={t`Player`} help={help}>
        <Select options={options} value={playerId} onChange={setPlayerId} />
      </Field>
    </FormDialog>
  );
}

const versus = ([first, second]: string[]) => t`${first} v ${second}`;
const wins = (name: string) => t`${name} wins`;

export function SettleDialog({ tournament, onClose }: DeskDialogProps) {
  const [tableId, setTableId] = useState("");
  const [result, setResult] = useState<Schemas["Adjudication"]["result"]>();
  const [games, nameOf] = [gamesUnderWay(tournament), namesIn(tournament)];
  const options = games.map(({ table_id, players }) => [table_id ?? "", versus(players.map(nameOf))] as const);
  const names = games.find(({ table_id }) => table_id === tableId)?.players.map(nameOf);
  const results = [
    ["1-0", names ? wins(names[0]) : t`The first wins`],
    ["0-1", names ? wins(names[1]) : t`The second wins`],
    ["1/2-1/2", t`A draw`],
    ["0-0", t`No points for either`],
  ] as const;
  async function settle() {
    const path = { ...pathOf(tournament), table_id: tableId };
    if (result) await api.put("/tournaments/{tournament_id}/results/{table_id}", { path, body: { result } });
  }
  return (
    <FormDialog title={t`Settle a game`} action={t`Settle`} onSubmit={settle} onClose={onClose}>
      <Field label={t`Game`}>
        <Select options={options} value={tableId} onChange={setTableId} />
      </Field>
      <Field label={t`Result`} help={t`The game ends at once, and is not rated. This cannot be undone.`}>
        <Select options={results} value={result} onChange={setResult} />
      </Field>
    </FormDialog>
  );
}

export function SettingsDialog({ tournament, onClose }: DeskDialogProps) {
  const savedStart = toLocalTime(tournament.starts_at);
  const [name, setName] = useDraft(tournament.name);
  const [rounds, setRounds] = useDraft(String(tournament.rounds));
  const [breakSeconds, setBreakSeconds] = useDraft(tournament.break_seconds);
  const [start, setStart] = useDraft(savedStart);
  const [listed, setListed] = useDraft(tournament.listed);
  const hasRounds = tournament.format === "swiss" && tournament.round !== tournament.rounds;
  const isWaiting = tournament.status === "waiting";
  const save = () =>
    change(tournament, {
      name,
      listed,
      break_seconds: breakSeconds,
      rounds: hasRounds ? Number(rounds) : undefined,
      starts_at: isWaiting && start !== savedStart ? fromLocalTime(start) : undefined,
    });
  return (
    <FormDialog title={t`Settings`} action={t`Save`} onSubmit={save} onClose={onClose}>
      <NameField value={name} onChange={setName} />
      {hasRounds && <RoundsField value={rounds} onChange={setRounds} />}
      {!tournament.all_at_once && <BreakField value={breakSeconds} onChange={setBreakSeconds} />}
      {isWaiting && <StartField value={start} onChange={setStart} saved={savedStart} />}
      <Toggle label={t`List it publicly`} checked={listed} onChange={setListed} />
    </FormDialog>
  );
}
