// The front page: the pitch for a newcomer, and their own games for anyone who has a table.

import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/preact-query";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { useMyProgress, WhatNext } from "@/features/ladder";
import { myTablesQuery } from "@/features/turns";
import { GAMES } from "@/games";
import { useShowcases } from "@/games/showcases";
import type { Showcase } from "@/games/types";
import { explain } from "@/lib/errors";
import { load } from "@/lib/storage";
import { ADMITS, ended, identity } from "@/server/identity";
import type { TableSummary } from "@/server/types";
import { LinkButton } from "@/ui/button";
import { Loaded, LoadingState, useLastError } from "@/ui/states";
import { useTitle } from "@/ui/title";
import { MyGames } from "./my-games";
import { Pitch } from "./pitch";
import { PlayAgain } from "./play-again";
import { Starters } from "./starters";
import "./home.css";

export default function HomePage() {
  useTitle("");
  const [showcasesQuery, tablesQuery, progress] = [useShowcases(), useQuery(myTablesQuery()), useMyProgress()];
  const tables = tablesQuery.data;
  const lastError = useLastError(tablesQuery);
  const failure = tables ? null : lastError;
  // A player's page waits for their tables, so that nothing shifts under a finger. A newcomer's waits for nothing,
  // and stays while they become a guest.
  const isReady = useRef(false);
  isReady.current ||= !identity() || Boolean(failure || (tables && progress));
  if (!isReady.current) return <LoadingState />;
  return (
    <Loaded query={showcasesQuery} heading="h1">
      {(showcases) => {
        const whatNext = <WhatNext showcases={showcases} progress={progress ?? {}} />;
        return tables?.length ? (
          <Returning tables={tables} showcases={showcases}>
            {whatNext}
          </Returning>
        ) : (
          <div class="home stack">
            {failure ? <p class="notice danger">{explain(failure)}</p> : <SignInReminder />}
            <Pitch showcases={showcases} Starters={Starters} admitsGuests={ADMITS === "anyone"}>
              {whatNext}
            </Pitch>
          </div>
        );
      }}
    </Loaded>
  );
}

interface ReturningProps {
  tables: TableSummary[];
  showcases: Record<string, Showcase>;
  children: ComponentChildren;
}

const Returning = ({ tables, showcases, children }: ReturningProps) => (
  <div class="stack home-sections">
    <div class="stack home-head">
      <div class="row">
        <h1 class="grow">{t`Your games`}</h1>
        <LinkButton icon="plus" href="/new">{t`New game`}</LinkButton>
      </div>
      <PlayAgain tables={tables} />
    </div>
    <MyGames tables={tables} showcases={showcases}>
      {children}
    </MyGames>
    <div class="home-games">
      {Object.entries(GAMES).map(([id, { name, blurb }]) => (
        <section key={id} class="card stack">
          <h2>{name}</h2>
          <p class="muted small grow">{blurb()}</p>
          <Starters game={id} isPrimary={false} />
        </section>
      ))}
    </div>
  </div>
);

/** A guest who opens their sign-in link on another device is signed out here, and must not think their games lost. */
function SignInReminder() {
  if (identity() || ended() || !load("sign-in", null)) return null;
  return (
    <div class="notice accent row">
      <p class="grow">{t`Sign in to see your games here.`}</p>
      <LinkButton kind="primary" href="/sign-in">{t`Sign in`}</LinkButton>
    </div>
  );
}
