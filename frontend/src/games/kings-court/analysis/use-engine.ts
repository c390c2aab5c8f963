// The engine's opinion of the position on the analysis board, which deepens while you look.

import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { parsePosition } from "@/games/kings-court/board/notation";
import { speak } from "@/games/kings-court/board/words";
import type { Opinion } from "@/games/kings-court/kernel/kernel";
import { type Patience, ponder } from "@/games/kings-court/study/engine";
import { forBlack, standing } from "@/games/kings-court/study/words";
import { announce } from "@/ui/toast";

/** A screen reader hears one opinion of a position, once it has had time to settle. */
const ANNOUNCE_AFTER_MS = 1500;

/** How the search of a position stands. */
interface Search {
  position: string;
  isDone?: boolean;
  canDeepen?: boolean;
  error?: unknown;
}

export type Engine = ReturnType<typeof useEngine>;

/** With null, the engine rests. */
export function useEngine(position: string | null) {
  /** The deepest of each position, which stays on show until a new search passes it. */
  const [opinions] = useState(() => new Map<string, Opinion>());
  const [order, setOrder] = useState<{ position: string | null; patience: Patience } | null>(null);
  const [latest, setSearch] = useState<Search | null>(null);

  async function think(position: string, patience: Patience, signal: AbortSignal) {
    let [canDeepen, announceAt] = [false, performance.now() + ANNOUNCE_AFTER_MS];
    setSearch({ position });
    for await (const opinion of ponder(position, patience, signal)) {
      if (signal.aborted) return;
      canDeepen = opinion.canDeepen;
      if (opinion.depth > (opinions.get(position)?.depth ?? -1)) {
        opinions.set(position, opinion);
        setSearch({ position });
      }
      if (performance.now() < announceAt) continue;
      announceAt = Infinity;
      announceBest(position, opinions.get(position));
    }
    if (signal.aborted) return;
    if (announceAt < Infinity) announceBest(position, opinions.get(position));
    setSearch({ position, isDone: true, canDeepen });
  }

  useEffect(() => {
    if (order && order.position !== position) return setOrder(null);
    if (position === null) return;
    const stop = new AbortController();
    think(position, order?.patience ?? "usual", stop.signal).catch(
      (error) => stop.signal.aborted || setSearch({ position, isDone: true, error }),
    );
    return () => stop.abort();
  }, [position, order]);

  const search = latest?.position === position ? latest : null;
  return {
    opinion: position === null || search?.error ? undefined : opinions.get(position),
    isThinking: position !== null && !search?.isDone,
    canDeepen: Boolean(search?.canDeepen),
    error: search?.error,
    think: (patience: Patience) => setOrder({ position, patience }),
  };
}

function announceBest(position: string, opinion?: Opinion) {
  const best = opinion?.lines[0];
  if (!best?.line.length) return;
  const [score, move] = [standing(forBlack(best, parsePosition(position).toMove)), speak(best.line[0])];
  announce(t`Engine: ${score}. Best is ${move}.`);
}
