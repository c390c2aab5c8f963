// The two lists of the player's own tables.

import { api } from "@/server/api";
import { identity } from "@/server/identity";
import { apiQuery, forgetEtag } from "@/server/queries";
import type { Schemas, TableSummary } from "@/server/types";

/** A list that was left is soon out of date, and its rows would shift under a finger on the player's return. */
const KEPT_MS = 2000;

type Page = Schemas["TableSummaryPage"];
/** A first page, and the rows of any further pages that hold unfinished tables. */
export type MyTables = Page & { later?: TableSummary[] };

export const isMyTurn = ({ you, to_move, seats }: Pick<TableSummary, "you" | "to_move" | "seats">) =>
  you !== null && to_move.includes(you) && !seats[you].out;

export const tablesIn = ({ items, later = [] }: MyTables): TableSummary[] => [...items, ...later];

/** All the player's unfinished tables, and the latest finished ones. It stays pending while there is no player. */
export function myTablesQuery() {
  const firstPage = apiQuery<"/me/tables", MyTables>("/me/tables", {
    query: { limit: 30 },
    isAffectedBy: ({ type }) => type === "table",
    pollMs: 3000,
  });
  const queryFn: typeof firstPage.queryFn = async (context) => {
    const first = await firstPage.queryFn(context);
    const later: TableSummary[] = [];
    for (let page: Page = first; page.next && page.items.at(-1)?.status !== "finished"; later.push(...page.items)) {
      forgetEtag(context); // if this request fails, the first page that the ETag names is never stored
      page = await api.get("/me/tables", { query: { cursor: page.next }, signal: context.signal });
    }
    return { ...first, later };
  };
  return { ...firstPage, queryFn, select: tablesIn, gcTime: KEPT_MS, enabled: identity() !== null };
}

/** The tables that wait for the player's move. A message costs no request if `isOnShow` says that a page follows its table. */
export const turnsQuery = (isOnShow: (tableId?: string) => boolean) => ({
  ...apiQuery("/me/tables", {
    query: { turn: "mine", limit: 99 },
    isAffectedBy: ({ type, table_id }) => type === "table" && !isOnShow(table_id),
    pollMs: 20_000,
    checkMs: 600_000,
  }),
  enabled: identity() !== null,
});
