// The times when a table must be fetched although no message has called for it.

import { useEffect, useRef } from "preact/hooks";
import { useInterval } from "@/lib/hooks";
import { isFast, secondsGiven } from "@/server/clocks";
import { socket } from "@/server/live";
import { checkSoon, refetch } from "@/server/queries";
import { tableQuery } from "@/server/tables";
import { secondsUntil } from "@/server/time";
import type { Table } from "@/server/types";

const FIRST_WAIT_AT_ZERO_MS = 500;
/** If the device's two clocks part by more, one was set or the other stood still while the device slept. */
const DRIFT_MS = 1000;
/** Of the checks on a silent opponent, every third fetches the table. The others are pings, which cost less. */
const FETCH_EVERY = 3;

const clockDrift = () => Date.now() - performance.now();

/** Only the server ends a game, so it is asked at the deadline, with ever more patience. It also knows the true time. */
export function useDeadline(table: Table) {
  const { id, deadline } = table;
  const watch = useRef({ drift: clockDrift(), askAt: 0, waitMs: FIRST_WAIT_AT_ZERO_MS }).current;
  function check() {
    const hasSlept = Math.abs(clockDrift() - watch.drift) > DRIFT_MS;
    const isOverdue = secondsUntil(deadline ?? "") <= 0;
    const isTimeToAsk = isOverdue && performance.now() >= watch.askAt;
    watch.drift = clockDrift();
    if (isTimeToAsk) [watch.askAt, watch.waitMs] = [performance.now() + watch.waitMs, 2 * watch.waitMs];
    if (!isOverdue) watch.waitMs = FIRST_WAIT_AT_ZERO_MS;
    if (isTimeToAsk || hasSlept) refetch(tableQuery(id));
  }
  useInterval(check, deadline !== null && (isFast(table) ? 250 : 1000));
}

/** In a fast game, a dead socket or a lost message looks like an opponent who thinks, while one's own clock runs. */
export function useSilenceCheck(table: Table) {
  const isAwaiting = table.status === "playing" && isFast(table) && table.you !== null && !table.legal_moves.length;
  useEffect(() => {
    if (!isAwaiting) return;
    let checks = 0;
    const check = () => (++checks % FETCH_EVERY ? socket.ping() : checkSoon(tableQuery(table.id)));
    const timer = setInterval(check, Math.max(5000, 25 * secondsGiven(table)));
    return () => clearInterval(timer);
  }, [table]);
}
