// The game so far as the board shows it: the moves, the positions, and how far the animation has come.

import { useLayoutEffect, useMemo, useReducer, useRef } from "preact/hooks";
import { positionAfter } from "@/games/kings-court/board/notation";
import type { State } from "@/games/kings-court/types";
import { useWholeHistory } from "@/games/shared/history";
import type { PendingMove } from "@/games/types";
import type { HistoryEntry, Table } from "@/server/types";

/** After more new moves than this, the board jumps to the position instead of playing them. */
export const MOST_ANIMATED = 2;

/** The viewer's move as an entry of the history, before the server has answered. */
export const pendingEntries = (table: Table, pending: PendingMove | null): HistoryEntry[] =>
  pending?.turn === table.turn && table.legal_moves.includes(pending.move)
    ? [{ turn: pending.turn, seat: table.you ?? 0, move: pending.move }]
    : [];

/** How many moves two lines have in common at their start. */
function sharedLength(line: string[], other: string[]) {
  const fork = line.findIndex((move, index) => move !== other[index]);
  return fork < 0 ? line.length : fork;
}

/** `positions` is the first position, then the one after each move. Only new moves are played through to find them. */
export function useLine(table: Table<State>, pending: PendingMove | null) {
  const history = useWholeHistory(table);
  // Until a long game's first moves have arrived, only its latest position is known.
  const start = (history && table.start.position) || table.state.position;
  const last = useRef({ moves: [] as string[], positions: [start] });
  const unconfirmed = pendingEntries(table, pending);
  return useMemo(() => {
    const entries = [...(history ?? []), ...unconfirmed];
    const moves = entries.map(({ move }) => move);
    const known = last.current;
    const positions =
      known.positions[0] === start ? known.positions.slice(0, sharedLength(known.moves, moves) + 1) : [start];
    for (const move of moves.slice(positions.length - 1))
      positions.push(positionAfter(positions[positions.length - 1], move));
    last.current = { moves, positions };
    return { entries, moves, positions };
  }, [history, start, unconfirmed[0]?.move]);
}

/** Hands the board new moves one at a time, each when the last has been played. Without `isPaced`, all come at once. */
export function useCatchUp(moves: string[], isPaced: boolean) {
  const seen = useRef(moves);
  const [, redraw] = useReducer((count: number, _: undefined) => count + 1, 0);
  const settled = seen.current.length;
  const news = sharedLength(seen.current, moves) === settled ? moves.length - settled : 0;
  const isAnimating = isPaced && news > 0 && news <= MOST_ANIMATED;
  useLayoutEffect(() => {
    if (!isAnimating) seen.current = moves;
  });
  return {
    isAnimating,
    hasNews: news > 0,
    /** The number of moves that the board is to show. */
    onBoard: isAnimating ? settled + 1 : moves.length,
    /** The number of moves that the player has seen to their end. */
    settled: isAnimating ? settled : moves.length,
    onSettled() {
      if (!isAnimating) return;
      seen.current = moves.slice(0, settled + 1);
      redraw(undefined);
    },
    /** Says that the player is going to these moves, so they are no news. */
    skipTo(next: string[]) {
      seen.current = next;
      if (isAnimating) redraw(undefined);
    },
  };
}
