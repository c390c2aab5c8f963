// Works out which tables wait for the player, from replies that came at different times.

/** What one reply in the cache says. */
export interface Report<Data> {
  data: Data;
  updatedAt: number;
  /** A page shows it and keeps it up to date. */
  isFollowed: boolean;
}

const outranks = (report: Report<unknown>, other: { updatedAt: number }) =>
  report.isFollowed || report.updatedAt > other.updatedAt;

/**
 * `turns` is the server's list of them, which is not fetched again for a table that is on show. So the front page's
 * list and a table's own page overrule it, until it has been fetched after they were left.
 */
export function mergeTurns<Turn extends { id: string }>(
  turns: Omit<Report<Turn[]>, "isFollowed">,
  frontPage: Report<Turn[]> | undefined,
  tables: Report<{ table: Turn; isWaiting: boolean }>[],
): Turn[] {
  const list = frontPage && outranks(frontPage, turns) ? frontPage : turns;
  const waiting = new Map(list.data.map((table) => [table.id, table]));
  for (const { data } of tables.filter((report) => outranks(report, list))) {
    if (data.isWaiting) waiting.set(data.table.id, data.table);
    else waiting.delete(data.table.id);
  }
  return [...waiting.values()];
}
