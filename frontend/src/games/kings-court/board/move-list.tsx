import { t } from "@lingui/core/macro";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useLatest } from "@/lib/hooks";
import type { Color } from "./notation";
import "./move-list.css";

export { MoveSteps } from "./move-steps";

export interface ListedMove {
  move: string;
  /** Follows the move, as in "?!". */
  mark?: string;
  comment?: string | null;
}

interface MoveListProps {
  moves: ListedMove[];
  /** The number of moves played in the position on show. */
  place: number;
  firstToMove?: Color;
  onStep(place: number): void;
  /** Goes above the list. That is `MoveSteps`, unless the page has those nearer to the board. */
  children?: ComponentChildren;
}

/** The moves of a game in notation, on a card. */
export function MoveList({ moves, place, firstToMove = "black", onStep, children }: MoveListProps) {
  const list = useRef<HTMLOListElement>(null);
  const step = useLatest(onStep);
  const skipped = firstToMove === "white" ? 1 : 0;

  useLayoutEffect(() => {
    const element = list.current;
    const current = element?.querySelector<HTMLElement>("[tabindex='0']");
    if (element?.contains(document.activeElement)) current?.focus({ preventScroll: true });
    const frame = requestAnimationFrame(() =>
      element?.scrollTo(0, current ? current.offsetTop - element.clientHeight / 3 : 0),
    );
    return () => cancelAnimationFrame(frame);
  }, [place, moves.length]);

  function drawMove(index: number) {
    if (!moves[index]) return null;
    const { move, mark = "", comment } = moves[index];
    return (
      <>
        <button
          type="button"
          class={(index + skipped) % 2 ? "white" : "black"}
          translate={false}
          data-mark={mark}
          aria-current={index === place - 1 ? "step" : undefined}
          // One stop for the Tab key, however long the game.
          tabIndex={index === Math.max(0, place - 1) ? 0 : -1}
          onClick={() => step.current(index + 1)}
        >
          {/* A long chain may wrap, but only between hops. */}
          {move.split(/(?=[x-])/).map((hop) => [hop, <wbr key="break" />])}
          {mark}
        </button>
        {comment && <q dir="auto">{comment}</q>}
      </>
    );
  }

  // Preact skips a row that it is given again, so a move in a long game redraws two rows and not hundreds.
  const rows = useRef<{ contents: string; row: VNode }[]>([]);
  rows.current = Array.from({ length: moves.length && Math.ceil((moves.length + skipped) / 2) }, (_, number) => {
    const pair = [2 * number - skipped, 2 * number - skipped + 1];
    const isMarked = pair.includes(Math.max(0, place - 1));
    const contents = pair
      .map((index) => [index, moves[index]?.move, moves[index]?.mark, moves[index]?.comment, isMarked && place])
      .join();
    if (rows.current[number]?.contents === contents) return rows.current[number];
    const row = (
      <li key={number}>
        <span>{`${number + 1}.`}</span>
        {pair.map(drawMove)}
      </li>
    );
    return { contents, row };
  });

  return (
    <div class="card moves">
      {children}
      <ol ref={list} class="move-list" aria-label={t`Moves`}>
        {rows.current.map(({ row }) => row)}
      </ol>
    </div>
  );
}
