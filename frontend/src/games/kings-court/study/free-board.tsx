// A board that belongs to no table: it asks the referee which moves are legal, and reads typed ones.
//
//   const control = useBoardControl();
//   <FreeBoard control={control} position={position} lastMove={lastMove} onMove={play} />
//   <FreePrompt control={control} position={position} advice={advice} />
//   <MoveBox position={position} onMove={play} />

import { t } from "@lingui/core/macro";
import { useLayoutEffect } from "preact/hooks";
import { Board, type BoardControl, BoardPrompt, type BoardProps } from "@/games/kings-court/board/board";
import { parsePosition } from "@/games/kings-court/board/notation";
import { announceMove, typeAMove } from "@/games/kings-court/board/words";
import { explain } from "@/lib/errors";
import { useLatest } from "@/lib/hooks";
import { Button } from "@/ui/button";
import { TypingBox } from "@/ui/form";
import { askMoves, hasKernel, useMoves } from "./referee";

// The download starts now, and does not wait for whatever else the page needs before it draws a board.
if (globalThis.document) hasKernel();

interface Entering {
  position: string;
  onMove(move: string): void;
}

function play({ position, onMove }: Entering, move: string) {
  announceMove(parsePosition(position).toMove, move);
  onMove(move);
}

/** `isLocked` makes the board read-only. */
export function FreeBoard({ isLocked, ...props }: Omit<BoardProps, "legalMoves"> & Entering & { isLocked?: boolean }) {
  const { moves } = useMoves(isLocked ? null : props.position);
  return <Board {...props} legalMoves={moves?.legal_moves} onMove={(move) => play(props, move)} />;
}

/** The board's prompt, and the reason if the position's legal moves cannot be had. */
export function FreePrompt({ position, ...props }: { control: BoardControl; position: string; advice?: string }) {
  const { error, refetch } = useMoves(position);
  return (
    <div>
      <BoardPrompt {...props} />
      {error && (
        <div class="notice danger row" role="alert">
          <p class="grow small">{explain(error)}</p>
          <Button onClick={() => refetch()}>{t`Try again`}</Button>
        </div>
      )}
    </div>
  );
}

/** A box to type a move in. Hide it while the board is locked. */
export function MoveBox(props: Entering) {
  const latest = useLatest<Entering | null>(props);
  useLayoutEffect(
    () => () => {
      latest.current = null;
    },
    [],
  );

  async function send(text: string) {
    const { move } = await askMoves(props.position, text);
    if (!move || latest.current?.position !== props.position) return false;
    play(latest.current, move);
    return true;
  }

  return <TypingBox {...typeAMove()} onSend={send} />;
}
