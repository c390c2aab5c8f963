import { useQuery } from "@tanstack/preact-query";
import { useEffect, useMemo } from "preact/hooks";
import { listQuery } from "@/server/queries";
import type { HistoryEntry, Table } from "@/server/types";

/** A table's whole history. The table brings only its latest 200 entries, so this is null until the rest have come. */
export function useWholeHistory(table: Table): HistoryEntry[] | null {
  const { id, history: latest, history_count: count } = table;
  // It is fetched a little early, so that a game which grows past 200 entries never lacks its start.
  const isLong = count > 180;
  const options = listQuery("/tables/{table_id}/history", { path: { table_id: id }, isStatic: true });
  const { data: earlier = [], refetch, isFetching } = useQuery({ ...options, gcTime: 0, enabled: isLong });
  const missing = count - latest.length;
  // Each entry holds its turn, which never repeats, so a fetch from before a takeback does not join up.
  const joins = !missing || (earlier[missing]?.turn === latest[0].turn && earlier[missing].seat === latest[0].seat);
  const needsMore = isLong && earlier.length > 0 && (!joins || earlier.length < missing + 20);
  useEffect(() => {
    if (needsMore && !isFetching) refetch();
  }, [needsMore, count]);
  return useMemo(() => (joins ? [...earlier.slice(0, missing), ...latest] : null), [joins, earlier, latest, missing]);
}
