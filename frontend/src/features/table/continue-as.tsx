// A link in mail, opened in a browser that does not know its player.

import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/preact-query";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { MembersOnly } from "@/features/account";
import { GAMES, gameName } from "@/games";
import { namesOf } from "@/games/shared/seats";
import { setQuery } from "@/lib/address";
import { isRefusal } from "@/lib/errors";
import { api } from "@/server/api";
import { cache } from "@/server/cache";
import { identity, setTablePass } from "@/server/identity";
import { tableQuery } from "@/server/tables";
import type { Seat, Table } from "@/server/types";
import { Button, LinkButton } from "@/ui/button";
import { Form, SubmitButton } from "@/ui/form";
import { Loaded } from "@/ui/states";
import { useTitle } from "@/ui/title";

/** The seat of a pass's player, whose id starts the pass. */
function seatOf({ seats }: Pick<Table, "seats">, pass: string): Seat | undefined {
  const theirs = seats.filter((seat) => seat.player_id === pass.split("-")[0]);
  return theirs.find(({ kind }) => kind !== "llm") ?? theirs[0];
}

const dropPass = () => setQuery({ pass: null });

/** The question stays until the table has come as its player sees it, so that no spectator's board shows between. */
async function enter(id: string, pass: string) {
  const input = { path: { table_id: id }, body: { pass }, refresh: "none" } as const;
  const { token } = await api.post("/tables/{table_id}/sessions", input);
  setTablePass(id, token);
  await cache.prefetchQuery(tableQuery(id));
  dropPass();
}

interface Props {
  table: Table;
  /** The pass in the page's address. */
  pass: string | null;
  children: ComponentChildren;
}

/** Asks whether to play as the link's player. Draws `children` where there is nothing to ask. */
export function ContinueAs({ table, pass, children }: Props) {
  const seat = pass && seatOf(table, pass);
  const isKnown = !seat || (table.you === null ? table.invited : table.seats[table.you].player_id === seat.player_id);
  useLayoutEffect(() => void (pass && isKnown && dropPass()), [pass, isKnown]);
  return pass && seat && !isKnown ? <Offer table={table} pass={pass} seat={seat} /> : children;
}

function Offer({ table, pass, seat }: { table: Table; pass: string; seat: Seat }) {
  const [refusal, setRefusal] = useState("");
  const name = identity()?.name;

  async function proceed() {
    try {
      await enter(table.id, pass);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      setRefusal(error.message);
    }
  }

  function decline() {
    setTablePass(table.id, null);
    dropPass();
  }

  return (
    <Frame table={table} seat={seat}>
      {refusal ? (
        <>
          <p role="alert">{refusal}</p>
          <LinkButton kind="primary" href={`/sign-in?table=${table.id}`}>{t`Sign in`}</LinkButton>
          <Button onClick={dropPass}>{t`Just watch`}</Button>
        </>
      ) : (
        <Question seat={seat} onYes={proceed}>
          <Button kind="quiet" onClick={decline}>
            {name && table.you !== null ? t`Stay as ${name}` : t`Just watch`}
          </Button>
        </Question>
      )}
    </Frame>
  );
}

/** The same question on a members-only site, where only the pass's preview shows a stranger the table. */
export function ContinueAsMember({ id, pass }: { id: string; pass: string }) {
  async function queryFn() {
    const input = { path: { table_id: id }, body: { pass }, refresh: "none" } as const;
    const { name, table } = await api.post("/tables/{table_id}/sessions/preview", input);
    GAMES[table.game]?.View.preload();
    return { table, seat: seatOf(table, pass) ?? { kind: "player" as const, name } };
  }
  const query = useQuery({ queryKey: ["pass", id, pass], queryFn, staleTime: "static", gcTime: 0 });
  if (isRefusal(query.error)) return <MembersOnly problem={query.error.message} />;
  return (
    <Loaded query={query} heading="h1">
      {({ table, seat }) => (
        <Frame table={table} seat={seat}>
          <Question seat={seat} onYes={() => enter(id, pass)}>
            <LinkButton kind="quiet" href={`/sign-in?table=${id}`}>{t`Sign in`}</LinkButton>
          </Question>
        </Frame>
      )}
    </Loaded>
  );
}

type Sitter = Pick<Seat, "kind" | "name">;

const labelOf = ({ kind, name }: Sitter) => (kind === "llm" || !name ? t`Continue` : t`Continue as ${name}`);

function Frame({
  table,
  seat,
  children,
}: {
  table: Pick<Table, "game" | "seats">;
  seat: Sitter;
  children: ComponentChildren;
}) {
  useTitle(labelOf(seat));
  const [game, others] = [gameName(table.game), namesOf(table.seats.filter((other) => other !== seat))];
  return (
    <div class="narrow stack">
      <h1>
        {others ? (
          <Trans>
            {game} with <bdi>{others}</bdi>
          </Trans>
        ) : (
          game
        )}
      </h1>
      <div class="card stack">{children}</div>
    </div>
  );
}

/** `children` is the way to say no. */
function Question({ seat, onYes, children }: { seat: Sitter; onYes(): unknown; children: ComponentChildren }) {
  const name = identity()?.name;
  return (
    <Form class="stack" onSubmit={onYes}>
      <SubmitButton kind="primary">{labelOf(seat)}</SubmitButton>
      <p class="muted">
        {t`This lets you play at this table and its rematches in this browser, and nothing more.`}{" "}
        {name && t`Once you leave the table, the browser is ${name}’s again.`}
      </p>
      {children}
    </Form>
  );
}
