// Writes a game's record as the server does, with no need of a connection.

import { START } from "@/games/kings-court/board/notation";
import { type Game, lineFrom, mainLine, NO_WORDS, type Node, numberOf, resultOf } from "./tree";

const ON_THE_BOARD = ["no_discs", "no_legal_move", "no_captures"];
const CONTROLS = /[\p{Cc}\u2028\u2029]/gu;

/**
 * `board` is the referee's word on the main line's last position, if there is any. A record that does not say that its
 * last position ends the game is still read rightly.
 */
export function recordOf(game: Game, board?: { result: string; reason: string | null }) {
  const isUnderWay = board?.result === "*";
  const { result = "*", reason } = !board || isUnderWay ? resultOf(game) : board;
  const why = reason && !(isUnderWay && ON_THE_BOARD.includes(reason)) ? reason : "unknown";
  const { black = "?", white = "?", date = "", others = {} } = game.tags;
  const { Termination: noResult = "unterminated", ...further } = others;
  const tags = {
    Game: "Kings Court",
    Black: black,
    White: white,
    Date: /^\d{4}([-./])\d\d\1\d\d$/.test(date) ? date.replace(/\D/g, ".") : "????.??.??",
    Result: result,
    Termination: result === "*" ? noResult : why,
    ...(game.root.position === START ? {} : { Position: game.root.position }),
    ...further,
  };
  const header = Object.entries(tags).map(
    ([name, value]) => `[${name} "${value.replace(CONTROLS, " ").replace(/["\\]/g, "\\$&")}"]`,
  );
  return [...header, "", ...braced(game.root.comment), ...rows(mainLine(game).slice(1), true), result, ""].join("\n");
}

/** PGN has no escape for a brace. */
function braced(comment: string) {
  const words = comment.replace(CONTROLS, " ").replace(/\s+/g, " ").trim();
  return words ? [`{${words.replaceAll("{", "(").replaceAll("}", ")")}}`] : [];
}

/** A row for each pair of moves. */
function rows(line: Node[], isMain: boolean) {
  const written: string[][] = [];
  let isInterrupted = true;
  for (const [index, node] of line.entries()) {
    const isBlack = node.ply % 2 === 1;
    const others = index || isMain ? (node.parent?.children.slice(1) ?? []) : [];
    const after = [...braced(node.comment), ...others.map(variation)];
    // Moves tried after the game's end are a variation that repeats its last move.
    if (node === line.at(-1) && node.children.length) after.push(variation({ ...node, ...NO_WORDS }));
    if (isBlack || !index) written.push([]);
    const number = isBlack || isInterrupted ? [numberOf(node)] : [];
    const before = index || isMain ? braced(node.before) : [];
    written[written.length - 1].push(...before, ...number, node.move + node.mark.replace(/^\$/, " $"), ...after);
    isInterrupted = after.length > 0;
  }
  return written.map((row) => row.join(" "));
}

const variation = (first: Node): string => `(${[...braced(first.before), ...rows(lineFrom(first), false)].join(" ")})`;
