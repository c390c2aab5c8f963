import { useLayoutEffect, useState } from "preact/hooks";
import { positionAfter } from "@/games/kings-court/board/notation";
import { announceMove } from "@/games/kings-court/board/words";
import type { Step } from "./steps";

const REPLY_AFTER_MS = 500;

interface Attempt {
  /** The learner's move, then White's reply if it has one. */
  moves: string[];
  isHinted?: boolean;
  /** Whether White's reply has been played to its end. */
  isPunished?: boolean;
}

/** A try at one step of the lesson. Its `verdict` comes when all its moves are on the board. */
export function useAttempt(step: Step) {
  const [{ moves, isHinted, isPunished }, setAttempt] = useState<Attempt>({ moves: [] });
  const reply = step.replies?.[moves[0]];

  useLayoutEffect(() => {
    if (!reply || moves.length > 1) return;
    const timer = setTimeout(() => {
      announceMove("white", reply);
      setAttempt({ moves: [...moves, reply] });
    }, REPLY_AFTER_MS);
    return () => clearTimeout(timer);
  }, [moves]);

  const isOver = reply ? isPunished : moves.length > 0;
  return {
    position: moves.reduce(positionAfter, step.position),
    lastMove: moves.at(-1),
    isHinted,
    verdict: isOver ? (moves[0] === step.solution ? "right" : "wrong") : null,
    play: (move: string) => setAttempt({ moves: [move] }),
    onSettled: () => moves.length > 1 && setAttempt({ moves, isPunished: true }),
    restart: ({ isHinted = false } = {}) => setAttempt({ moves: [], isHinted }),
  } as const;
}
