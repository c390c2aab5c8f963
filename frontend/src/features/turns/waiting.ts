// The tables that wait for the player's move, as read from the cache.

import { signal } from "@preact/signals";
import { type Query, type QueryKey, useQuery } from "@tanstack/preact-query";
import { useEffect } from "preact/hooks";
import { cache } from "@/server/cache";
import { identity } from "@/server/identity";
import { checkSoon, isLive } from "@/server/queries";
import type { Table, TableSummary } from "@/server/types";
import { mergeTurns } from "./merge";
import { isMyTurn, type MyTables, myTablesQuery, tablesIn, turnsQuery } from "./queries";

type Turn = Pick<TableSummary, "id" | "turn" | "clock" | "seconds_per_move">;

/** The most urgent first. */
export const waiting = signal<Turn[]>([]);

/** The id of the first table other than this one that waits for the player. */
export const otherTurn = (tableId: string) => waiting.value.find(({ id }) => id !== tableId)?.id;

const find = ({ queryKey }: { queryKey: QueryKey }) => cache.getQueryCache().find({ queryKey });

/** Those that were read with the player's own token, and not with a link in mail. */
const tableQueries = () =>
  cache.getQueryCache().findAll({
    predicate: ({ queryKey: [url, , token] }) => /^\/tables\/[^/?]+$/.test(String(url)) && token === identity()?.token,
  });

/** The queries on show that tell of the player's turns. */
const onShow = () => [find(myTablesQuery()), ...tableQueries()].filter((query) => query?.isActive()) as Query[];

const isOnShow = (tableId?: string) =>
  onShow().some(({ queryKey: [url] }) => url === `/tables/${tableId}` || String(url).startsWith("/me/"));

export const myTurnsQuery = () => turnsQuery(isOnShow);

function readCache(): Turn[] {
  // With no socket, a hidden tab's page is not polled.
  const keepsUp = !document.hidden || isLive(myTurnsQuery());
  const reportOf = <Data>(query: Query, data: Data) => ({
    data,
    updatedAt: query.state.dataUpdatedAt,
    isFollowed: keepsUp && query.isActive() && query.state.fetchStatus === "idle" && !query.state.error,
  });
  const listOf = (query: Query | undefined) =>
    query?.state.data ? reportOf(query, tablesIn(query.state.data as MyTables).filter(isMyTurn)) : undefined;
  const tables = tableQueries().flatMap((query) => {
    const table = query.state.data as Table | undefined;
    return table ? reportOf(query, { table, isWaiting: table.legal_moves.length > 0 }) : [];
  });
  const turns = listOf(find(myTurnsQuery())) ?? { data: [], updatedAt: 0 };
  return mergeTurns<Turn>(turns, listOf(find(myTablesQuery())), tables);
}

const summarise = (turns: Turn[]) => turns.map(({ id, turn }) => `${id} ${turn}`).join();

/** Keeps `waiting` up to date. */
export function useTurns() {
  useQuery({ ...myTurnsQuery(), notifyOnChangeProps: [] });
  useEffect(() => {
    let shown: Query[] = [];
    let isDue = false;
    function update() {
      const [before, turns] = [shown, readCache()];
      [shown, isDue] = [onShow(), false];
      if (before.some((query) => !shown.includes(query))) checkSoon(myTurnsQuery());
      if (summarise(turns) !== summarise(waiting.peek())) waiting.value = turns;
    }
    // The cache's events come in bunches, and some during a render.
    return cache.getQueryCache().subscribe(() => {
      if (!isDue) queueMicrotask(update);
      isDue = true;
    });
  }, []);
}
