// What the table's page says in place of a game.

import { t } from "@lingui/core/macro";
import { heldPass, holderOf, identity } from "@/server/identity";
import type { Table } from "@/server/types";
import { LinkButton } from "@/ui/button";
import { EmptyState } from "@/ui/states";
import { useTitle } from "@/ui/title";

/** `pass` is the one in the page's address, if any. */
export function Cancelled({ table: { id, rematch_of: earlier }, pass }: { table: Table; pass: string | null }) {
  useTitle(t`Cancelled`);
  if (!earlier)
    return (
      <EmptyState heading="h1" title={t`This table was cancelled`} text={t`The game never started.`}>
        <LinkButton kind="primary" href="/new">{t`Start a new game`}</LinkButton>
      </EmptyState>
    );
  // A link is good at the tables after its own, but not at the one before.
  const link = pass ?? heldPass(id);
  const mustSignIn = link && holderOf(link) !== identity()?.id && !heldPass(earlier);
  const text = mustSignIn
    ? t`The link in your mail was for this rematch alone. Sign in to ask for another.`
    : t`Any of its players can ask for another, from the last game.`;
  return (
    <EmptyState heading="h1" title={t`This rematch was cancelled`} text={text}>
      <LinkButton kind="primary" href={mustSignIn ? `/sign-in?table=${earlier}` : `/t/${earlier}`}>
        {mustSignIn ? t`Sign in` : t`Back to the last game`}
      </LinkButton>
    </EmptyState>
  );
}

export function UnknownGame({ game }: { game: string }) {
  useTitle(t`Unknown game`);
  const text = t`This is a table of “${game}”, which can be played through the API.`;
  return (
    <EmptyState heading="h1" title={t`This site cannot show this game`} text={text}>
      <LinkButton kind="primary" href="/">{t`Go to the front page`}</LinkButton>
    </EmptyState>
  );
}
