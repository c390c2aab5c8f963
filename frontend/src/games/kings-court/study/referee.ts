// Judges positions and moves away from a table. The kernel does it in this browser, at once and offline. The server
// says why something is refused, and stands in where the kernel cannot run.

import { t } from "@lingui/core/macro";
import { signal } from "@preact/signals";
import { useQuery } from "@tanstack/preact-query";
import { routeTo } from "@/games/kings-court/board/draft";
import { positionAfter, squaresOf } from "@/games/kings-court/board/notation";
import { type Kernel, loadKernel, type Moves } from "@/games/kings-court/kernel/kernel";
import { ApiError, api } from "@/server/api";
import type { Sheet } from "./types";

export type { Moves };

const WRITTEN_MOVE = /^[a-h][1-8]([x×:\-–—>→,\s]*[a-h][1-8])+$/i;

const known = new Map<string, Moves>();
const serverAnswers = signal(0);
const kernel = signal<Kernel | null>(null);
let loading: Promise<void> | null = null;

/** Whether the kernel runs here. If it failed to arrive, the next call tries again. */
export async function hasKernel() {
  loading ??= loadKernel().then(
    (loaded) => {
      kernel.value = loaded;
    },
    () => {
      loading = null;
    },
  );
  await loading;
  return kernel.peek() !== null;
}

/** What can be said of a position with no wait. A component that calls this is drawn again when more is known. */
export function knownMoves(position: string): Moves | undefined {
  serverAnswers.value;
  const moves = known.get(position) ?? kernel.value?.judge(position);
  if (moves) known.set(position, moves);
  return moves;
}

/** A position's legal moves and result, which are known at once as soon as the kernel has come. With null, nothing. */
export function useMoves(position: string | null) {
  const moves = position === null ? undefined : knownMoves(position);
  const wanted = moves ? null : position;
  const { error, refetch } = useQuery({
    queryKey: ["moves", wanted],
    queryFn: () => askMoves(wanted ?? ""),
    enabled: wanted !== null,
    staleTime: "static",
  });
  return { moves, error, refetch };
}

/** A position's legal moves and result; with `move`, however it is spelled, those of the position after it. */
export async function askMoves(position: string, move?: string): Promise<Moves> {
  const isSure = await hasKernel();
  const before = knownMoves(spaced(position));
  if (before && move === undefined) return before;
  const meant = before && move && meaningOf(move, before.legal_moves);
  if (meant) return { ...(await askMoves(positionAfter(before.position, meant))), move: meant };
  try {
    const reply = await api.get("/games/kings-court/moves", { query: { position, move } });
    known.set(reply.position, { ...reply, move: null });
    serverAnswers.value++;
    return reply;
  } catch (error) {
    if (!isSure || !(error instanceof ApiError && error.transient)) throw error;
    if (!before) throw new ApiError(422, "invalid_position", t`That is not a possible position.`);
    const typed = move ?? "";
    throw new ApiError(422, "illegal_move", t`“${typed}” does not name one legal move here.`);
  }
}

/** A position may come with more spaces, and without its count toward the draw. */
const spaced = (position: string) =>
  position
    .trim()
    .replace(/\s+/g, " ")
    .replace(/ [bw]$/, "$& 0");

/** The legal move that a text names, by all its squares or by its two ends. */
function meaningOf(text: string, legal: string[]) {
  if (!WRITTEN_MOVE.test(text.trim())) return undefined;
  const squares = squaresOf(text);
  const route = squares.length === 2 ? routeTo(legal, squares[0], squares[1]) : squares.join("-");
  return legal.find((move) => move === route || move.replaceAll("x", "-") === route);
}

/** Checks a line from a link, and spells it and its start in the standard way. */
export async function checkLine(start: string, moves: string[]): Promise<Sheet> {
  const first = await askMoves(start);
  const spelled: string[] = [];
  for (let at: Moves | undefined = first; at && spelled.length < moves.length; ) {
    const meant = meaningOf(moves[spelled.length], at.legal_moves);
    if (!meant) break;
    spelled.push(meant);
    at = knownMoves(positionAfter(at.position, meant));
  }
  if (spelled.length === moves.length) return { start: first.position, moves: spelled };
  // The server reads more spellings, and says what is wrong with a line.
  const body = new Blob([`[Position "${first.position}"]\n${moves.join(" ")}`], { type: "text/plain;charset=utf-8" });
  const replay = await api.post("/games/kings-court/replay", { body, refresh: "none" });
  return { start: first.position, moves: replay.moves };
}
