// A finished game's rematch: not asked for, offered, declined, cancelled or started.

import { t } from "@lingui/core/macro";
import { type Query, useQuery } from "@tanstack/preact-query";
import type { ComponentChildren } from "preact";
import { nameOf, otherName, viewerId } from "@/games/shared/seats";
import { navigate } from "@/lib/address";
import { listOf } from "@/lib/format";
import { api } from "@/server/api";
import { setTablePass, tablePass } from "@/server/identity";
import { tableQuery } from "@/server/tables";
import type { Table } from "@/server/types";
import { Button, LinkButton, type Look } from "@/ui/button";
import { Notice } from "./notice";

interface Offer {
  words?: ComponentChildren;
  control?: ComponentChildren;
}

/** What to say of the rematch, and the button for it. An answer changes the rematch alone, so that table is followed too. */
export function useRematch(table: Table, kind: Look["kind"]): Offer {
  const me = viewerId(table);
  const { data } = useQuery({
    ...tableQuery(table.rematch_id ?? "", table.id),
    enabled: ({ state }: Query<Table>) => table.rematch_id !== null && (state.data?.status ?? "waiting") === "waiting",
  });
  const isMember = table.host || table.seats.some((seat) => seat.player_id === me);
  if (!isMember || (table.rematch_id && !data)) return {};

  const spendsKey = table.seats.some((seat) => seat.kind === "llm" && seat.player_id === me);
  const terms = [spendsKey && t`An AI model will play on your API key.`, standIns(table)];
  const agree = (label: string) =>
    spendsKey && tablePass(table.id) ? (
      <LinkButton kind={kind} href={`/sign-in?table=${table.id}`}>{t`Sign in for a rematch`}</LinkButton>
    ) : (
      <Button kind={kind} onClick={() => askForRematch(table)}>
        {label}
      </Button>
    );

  if (!data || data.result?.reason === "cancelled") {
    if (table.seats.some(({ kind, player_id: id }) => kind !== "engine" && kind !== "open" && !id))
      return { words: remark(t`There can be no rematch: a player has deleted their account.`) };
    return { words: remark(standIns(table)), control: agree(t`Rematch`) };
  }
  const { id, seats, status } = data;
  const visit = <Button onClick={() => enter(table, id)}>{t`Go to the rematch`}</Button>;
  if (status !== "waiting") return { control: visit };
  const mine = seats.filter((seat) => seat.player_id === me);
  if (mine.some((seat) => seat.reserved)) {
    const words = (
      <Notice tone="accent" text={sentences(askedBy(data), ...terms)}>
        {agree(t`Accept`)}
        <Button onClick={() => decline(table, id)}>{t`Decline`}</Button>
      </Notice>
    );
    return { words };
  }
  const vacated = seats.find((seat, index) => seat.name === null && table.seats[index].player_id === me);
  if (mine.length || !vacated) return { words: remark(...answers(table, data)), control: visit };
  const why = vacated.declined ? t`You declined the rematch.` : t`You have no seat in the rematch.`;
  return { words: remark(why, ...terms), control: agree(t`Play after all`) };
}

type Sentence = string | false;

const sentences = (...all: Sentence[]) => all.filter(Boolean).join(" ");

const remark = (...all: Sentence[]) => all.some(Boolean) && <p class="muted small">{sentences(...all)}</p>;

/** A link in mail is good at its table's rematch too. */
function carryPass(table: Table, rematchId: string) {
  const pass = tablePass(table.id);
  if (pass) setTablePass(rematchId, pass);
}

function enter(table: Table, rematchId: string) {
  carryPass(table, rematchId);
  navigate(`/t/${rematchId}`);
}

async function askForRematch(table: Table) {
  const { id } = await api.post("/tables/{table_id}/rematch", { path: { table_id: table.id }, refresh: "later" });
  enter(table, id);
}

async function decline(table: Table, rematchId: string) {
  carryPass(table, rematchId);
  await api.post("/tables/{table_id}/leave", { path: { table_id: rematchId } });
}

function askedBy(rematch: Table) {
  const seat = rematch.seats.findIndex(({ kind }) => kind === "player");
  if (seat < 0) return t`The host would like a rematch.`;
  const name = otherName(nameOf(rematch, seat));
  return t`${name} would like a rematch.`;
}

/** Who has declined, and who has yet to answer. */
function answers(table: Table, rematch: Table): Sentence[] {
  const names = (state: "declined" | "reserved") =>
    listOf(rematch.seats.flatMap((seat, index) => (seat[state] ? otherName(nameOf(table, index)) : [])));
  const [declined, silent] = [names("declined"), names("reserved")];
  return [declined && t`${declined} declined the rematch.`, silent && t`The rematch waits for ${silent}.`];
}

function standIns({ seats }: Table) {
  const models = listOf([...new Set(seats.flatMap(({ kind, llm }) => (kind === "engine" && llm?.model) || []))]);
  return models && t`In a rematch the engine plays at full strength, in place of ${models}.`;
}
