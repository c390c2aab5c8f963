// A plan is a list of lines, each their move, the reply, their next move, and so on. Together they are a tree.

import { positionAfter } from "@/games/kings-court/board/notation";

export type Line = string[];

export const startsWith = (line: Line, start: Line) => start.every((move, index) => line[index] === move);

/** The moves that the plan has after those of `path`. */
export const movesAfter = (lines: Line[], path: Line) => [
  ...new Set(lines.flatMap((line) => (startsWith(line, path) ? (line[path.length] ?? []) : []))),
];

/** A move as the plan already spells it, if another route leads to the same position. `position` is the one after `path`. */
export const spelling = (lines: Line[], path: Line, position: string, move: string) =>
  movesAfter(lines, path).find((known) => positionAfter(position, known) === positionAfter(position, move)) ?? move;

/** The plan with a line that ends in a reply. That replaces any other reply to the same move. */
export function withLine(lines: Line[], added: Line) {
  if (lines.some((line) => startsWith(line, added))) return lines;
  const isReplaced = (line: Line) => startsWith(line, added.slice(0, -1)) || startsWith(added, line);
  const place = lines.findIndex(isReplaced);
  const kept = lines.filter((line) => !isReplaced(line));
  return place < 0 ? [...kept, added] : kept.toSpliced(place, 0, added);
}

/** The plan without the reply that ends `path`, the move that it answers, and all that follows. */
export function withoutBranch(lines: Line[], path: Line) {
  const kept = lines.filter((line) => !startsWith(line, path));
  return path.length > 2 ? withLine(kept, path.slice(0, -2)) : kept;
}
