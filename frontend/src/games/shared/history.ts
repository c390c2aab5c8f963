import { useQuery } from "@tanstack/preact-query";
import { useMemo, useRef } from "preact/hooks";
import { listQuery } from "@/server/queries";
import type { HistoryEntry, Table } from "@/server/types";

/**
 * A table's latest entries, after the earlier ones from `known`. Null if `known` does not reach them.
 * A turn's number never repeats, so entries that were since taken back do not join up.
 */
export function joinHistory(known: HistoryEntry[], table: Pick<Table, "history" | "history_count">) {
  const { history: latest, history_count: count } = table;
  const missing = count - latest.length;
  if (!missing) return latest;
  const joint = known[missing];
  return joint?.turn === latest[0].turn && joint.seat === latest[0].seat
    ? [...known.slice(0, missing), ...latest]
    : null;
}

/**
 * A table's whole history. The table brings only its latest 200 entries, so this is null until the rest have come.
 * They are fetched once. After that, each new table joins on to what is known.
 */
export function useWholeHistory(table: Table): HistoryEntry[] | null {
  const known = useRef<HistoryEntry[]>([]);
  const { queryKey, ...options } = listQuery("/tables/{table_id}/history", {
    path: { table_id: table.id },
    isStatic: true,
  });
  const enabled = !joinHistory(known.current, table);
  const { data = [] } = useQuery({ ...options, queryKey: [...queryKey, table.turn], gcTime: 0, enabled });
  const whole = useMemo(
    () => joinHistory(known.current, table) ?? joinHistory(data, table),
    [table.history, table.history_count, data.length],
  );
  known.current = whole ?? known.current;
  return whole;
}
