// What a table says of a seat that is not simply this browser's own: one lent by a link in mail, or one that it lost.

import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ComponentChildren } from "preact";
import { SignedOutReason } from "@/features/account";
import {
  ended,
  type Former,
  formerPlayers,
  heldPass,
  holderOf,
  identity,
  setIdentity,
  setTablePass,
  tablePass,
} from "@/server/identity";
import type { Table } from "@/server/types";
import { Button, LinkButton } from "@/ui/button";
import { toast } from "@/ui/toast";
import "./seat-notice.css";

const nameAt = ({ seats }: Table, playerId: string) =>
  seats.find((seat) => seat.player_id === playerId && seat.kind !== "llm")?.name;

interface FrameProps {
  look?: string;
  text: ComponentChildren;
  children: ComponentChildren;
}

const Frame = ({ look = "notice gold", text, children }: FrameProps) => (
  <section class={`seat-notice row ${look}`} aria-label={t`Your seat`}>
    <p>{text}</p>
    <div class="row">{children}</div>
  </section>
);

/** Beside a table that is played by a link in mail. */
export function BorrowedSeat({ table }: { table: Table }) {
  const pass = tablePass(table.id);
  if (!pass) return null;
  const [name, own] = [nameAt(table, holderOf(pass)), identity()?.name];
  function leave() {
    setTablePass(table.id, null);
    toast(t`The game goes on. The link in the mail leads back to it.`);
  }
  const here = name ? (
    <Trans>
      You are here as <strong>{name}</strong>, by a link in mail.
    </Trans>
  ) : (
    t`You are here by a link in mail.`
  );
  const elsewhere = own ? t`Elsewhere this browser is ${own}.` : t`Sign in to see all your games.`;
  return (
    <Frame look="card" text={[here, " ", elsewhere]}>
      <Button onClick={leave}>{own ? t`Go back to ${own}` : t`Stop playing here`}</Button>
      {!own && <LinkButton kind="quiet" href={`/sign-in?table=${table.id}`}>{t`Sign in`}</LinkButton>}
    </Frame>
  );
}

/** Above a table that the viewer only watches, although this browser has had a seat there. */
export function LostSeat({ table }: { table: Table }) {
  if (tablePass(table.id) || table.you !== null || table.invited || table.status === "finished") return null;
  const pass = heldPass(table.id);
  const name = pass && nameAt(table, holderOf(pass));
  if (name)
    return (
      <Frame text={t`You are watching. A link in ${name}’s mail was opened in this browser before.`}>
        <Button kind="primary" onClick={() => setTablePass(table.id, pass)}>{t`Continue as ${name}`}</Button>
        <Button onClick={() => setTablePass(table.id, null)}>{t`Forget it`}</Button>
      </Frame>
    );
  const player = formerPlayers().find(({ id }) => id !== identity()?.id && nameAt(table, id));
  return player ? <FormerSeat table={table} player={player} /> : null;
}

function FormerSeat({ table, player: { id, token } }: { table: Table; player: Former }) {
  const [name, own] = [nameAt(table, id) ?? "", identity()?.name];
  const cause = own ? t`This browser is now ${own}, not ${name}.` : t`${name} is signed out here.`;
  const advice = [
    token
      ? t`You are only watching. To keep both, go back to the guest and sign in from there.`
      : t`You are only watching: sign in to get your seat back.`,
    table.deadline && t`The clock is running.`,
  ];
  return (
    <Frame
      text={
        <>
          {ended()?.id === id ? <SignedOutReason player={{ id, name }} /> : cause} {advice.filter(Boolean).join(" ")}
        </>
      }
    >
      {token ? (
        <Button kind="primary" onClick={() => setIdentity({ id, name, token })}>{t`Be ${name} again`}</Button>
      ) : (
        <LinkButton kind="primary" href={`/sign-in?table=${table.id}`}>{t`Sign in`}</LinkButton>
      )}
    </Frame>
  );
}
