import { positionAfter } from "@/games/kings-court/board/notation";
import type { Sheet } from "./types";

/** The first position, then the one after each move. */
export function positionsOf({ start, moves }: Sheet) {
  const positions = [start];
  for (const move of moves) positions.push(positionAfter(positions[positions.length - 1], move));
  return positions;
}
