// The front page's list of the player's tables: first those that wait for them.

import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { OnHoliday } from "@/features/account";
import { isMyTurn } from "@/features/turns";
import type { Showcase } from "@/games/types";
import { identity } from "@/server/identity";
import type { TableSummary } from "@/server/types";
import { Button, LinkButton } from "@/ui/button";
import { KeepsFocus } from "@/ui/keeps-focus";
import { hasPausedModel, TableTile } from "./table-tile";
import "./my-games.css";

const UNFINISHED_SHOWN = 9;
const FINISHED_SHOWN = 3;

interface Props {
  tables: TableSummary[];
  showcases: Record<string, Showcase>;
}

const needsMe = (table: TableSummary) => isMyTurn(table) || table.invited || hasPausedModel(table);

/** `children` follow the games that wait for the player. */
export function MyGames({ tables, showcases, children }: Props & { children: ComponentChildren }) {
  const unfinished = tables.filter(({ status }) => status !== "finished");
  const finished = tables.filter(({ status }) => status === "finished");
  const holidayEnd = tables.map(({ seats, you }) => seats[you ?? -1]?.holiday_until).find(Boolean);
  return (
    <section aria-label={t`My games`}>
      <KeepsFocus class="stack home-sections">
        {holidayEnd && <OnHoliday until={holidayEnd} />}
        <Unfinished title={t`Waiting for you`} tables={unfinished.filter(needsMe)} showcases={showcases} />
        {children}
        <Unfinished
          title={t`Waiting for others`}
          tables={unfinished.filter((table) => !needsMe(table))}
          showcases={showcases}
        />
        <Group title={t`Finished`} tables={finished.slice(0, FINISHED_SHOWN)} showcases={showcases}>
          {finished.length > FINISHED_SHOWN && (
            <LinkButton kind="quiet" href={`/p/${identity()?.id}`}>{t`All my games`}</LinkButton>
          )}
        </Group>
      </KeepsFocus>
    </section>
  );
}

function Unfinished({ tables, ...props }: Props & { title: string }) {
  const [isUnfolded, setUnfolded] = useState(false);
  const [shown, count] = [isUnfolded ? tables : tables.slice(0, UNFINISHED_SHOWN), tables.length];
  return (
    <Group tables={shown} {...props}>
      {shown.length < count && <Button kind="quiet" onClick={() => setUnfolded(true)}>{t`Show all ${count}`}</Button>}
    </Group>
  );
}

function Group({ title, tables, showcases, children }: Props & { title: string; children: ComponentChildren }) {
  if (!tables.length) return null;
  return (
    <KeepsFocus class="my-games stack">
      <h2>{title}</h2>
      <ul>
        {tables.map((table) => (
          <TableTile key={table.id} table={table} showcase={showcases[table.game]} />
        ))}
      </ul>
      {children}
    </KeepsFocus>
  );
}
