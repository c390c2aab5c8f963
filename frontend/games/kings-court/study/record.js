// Writes a game's record as the server does, with no need of it.

import { showRecord } from "../../../table/record.js";
/** @import { Game, Node } from "./analysis/tree.js" */
/** @import { Sheet } from "./types.js" */
import { START } from "../board/notation.js";
import { gameOf, mainLine, numberOf, resultOf } from "./analysis/tree.js";
import { askMoves } from "./referee.js";

const ON_THE_BOARD = ["no_discs", "no_legal_move", "no_captures"];
const CONTROLS = /[\p{Cc}\u2028\u2029]/gu;

/** Shows a game's record, to copy or save. @param {Game} game */
export async function exportGame(game) {
  const line = mainLine(game);
  // A record that does not say that its last position ends the game is still read rightly.
  const board = await askMoves(line[line.length - 1].position).catch(() => null);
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
  const text = [...header, "", ...braced(game.root.comment), ...rows(line.slice(1), true), result, ""];
  showRecord(text.join("\n"), "kings-court.txt");
}

/** @param {Sheet} sheet */
export const exportSheet = (sheet) => exportGame(gameOf(sheet));

/** PGN has no escape for a brace. @param {string} comment */
function braced(comment) {
  const words = comment.replace(CONTROLS, " ").replace(/\s+/g, " ").trim();
  return words ? [`{${words.replaceAll("{", "(").replaceAll("}", ")")}}`] : [];
}

/** A row for each pair of moves. @param {Node[]} line @param {boolean} isMain */
function rows(line, isMain) {
  /** @type {string[][]} */
  const written = [];
  let isInterrupted = true;
  for (const [index, node] of line.entries()) {
    const isBlack = node.ply % 2 === 1;
    const others = index || isMain ? (node.parent?.children.slice(1) ?? []) : [];
    const after = [...braced(node.comment), ...others.map((other) => variation(other))];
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

const NO_WORDS = { mark: "", comment: "", before: "" };

/** @param {Node} first @returns {string} */
function variation(first) {
  const line = [];
  for (let at = first; at; [at] = at.children) line.push(at);
  return `(${[...braced(first.before), ...rows(line, false)].join(" ")})`;
}
