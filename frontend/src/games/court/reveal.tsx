// The reveal and the pass, in motion. The table on show lags behind the server's until they are over.

import { useEffect, useRef, useState } from "preact/hooks";
import { holdStill } from "@/lib/browser";
import { useChange } from "@/lib/hooks";
import { isFast } from "@/server/clocks";
import type { HistoryEntry } from "@/server/types";
import { CardRow } from "./cards";
import { picksAt } from "./turns";
import type { CourtTable } from "./types";
import "./reveal.css";

/** A pick and the last cards. After more new turns than this, the table is simply drawn as it stands. */
const MOST_ANIMATED = 2;
// The lengths of the animations in reveal.css.
const REVEAL_MS = 1170;
const PASS_MS = 220;

export type Passing = "leaving" | "arriving" | null;

interface Reveal {
  shown: CourtTable;
  /** The picks that are being turned over. */
  picks: HistoryEntry[];
  passing: Passing;
}

/** Paces a table's new turns. Nothing moves while `isCovered` says that the seats are out of sight. */
export function useReveal(table: CourtTable, isCovered: (shown: CourtTable) => boolean): Reveal {
  const shown = useRef(table);
  /** The latest turn that has been turned over, and the latest whose hand has been passed on. */
  const [done, setDone] = useState({ revealed: -1, passed: -1 });
  /** A fast game shows its new turn at once, with the last picks over it, so that the next pick need not wait. */
  const [overlaid, setOverlaid] = useState<number | null>(null);

  const newTurns = table.turn - shown.current.turn;
  const moves = newTurns > 0 && newTurns <= MOST_ANIMATED && !holdStill() && !isCovered(shown.current);
  const lags = moves && !isFast(table) && done.passed < table.turn - 1;
  if (!lags) shown.current = table;
  useChange(table.turn, (before) => setOverlaid(moves && isFast(table) ? before : null));

  const next = Math.max(shown.current.turn, done.revealed + 1);
  const revealing = lags && next < table.turn ? next : overlaid;
  const isLeaving = lags && revealing === null;
  useEffect(() => {
    if (revealing === null && !isLeaving) return;
    function finish() {
      setOverlaid(null);
      setDone(revealing === null ? { ...done, passed: done.revealed } : { ...done, revealed: revealing });
    }
    const timer = setTimeout(finish, isLeaving ? PASS_MS : REVEAL_MS);
    return () => clearTimeout(timer);
  }, [revealing, isLeaving]);

  const hasArrived = done.passed >= 0 && done.passed === shown.current.turn - 1;
  return {
    shown: shown.current,
    picks: revealing === null ? [] : picksAt(table, revealing),
    passing: isLeaving ? "leaving" : hasArrived ? "arriving" : null,
  };
}

/** A pick that is turned over on its seat. */
export const TurnedOver = ({ pick }: { pick: string }) => (
  <div class="court-reveal" aria-hidden="true">
    <span class="playing-card back" />
    <CardRow cards={pick.split("+")} />
  </div>
);
