// A game with the lines tried in it. A node's first child continues its main line.

import { parsePosition, positionAfter } from "@/games/kings-court/board/notation";
import type { Schemas } from "@/server/types";
import type { Sheet, Tags } from "./types";

export interface Node {
  position: string;
  /** Empty at the root. */
  move: string;
  /** Counts the moves as if Black had made the first. */
  ply: number;
  parent: Node | null;
  children: Node[];
  mark: string;
  comment: string;
  /** A comment ahead of the move. */
  before: string;
}

export interface Game {
  root: Node;
  tags: Tags;
  /** The move that the result follows. */
  end?: Node;
}

type RecordNode = Schemas["RecordNode"];

/** A game as plain data. Browsers hold these, so the shape must stay readable. */
export interface Packed {
  start: string;
  tags: Tags;
  comment: string;
  /** As in the API's replay, without the words that are empty. */
  tree: (Pick<RecordNode, "move" | "parent"> & Partial<RecordNode>)[];
  /** The index in `tree` of the move that the result follows; -1 for the first position. */
  end?: number;
}

export const NO_WORDS = { mark: "", comment: "", before: "" };

function rootAt(position: string): Node {
  const ply = parsePosition(position).toMove === "white" ? 1 : 0;
  return { position, ply, move: "", parent: null, children: [], ...NO_WORDS };
}

export function gameOf({ start, moves, ...tags }: Sheet): Game {
  const root = rootAt(start);
  const last = moves.reduce(grow, root);
  return { root, tags, end: tags.result ? last : undefined };
}

export const childOf = (node: Node, move: string) => node.children.find((child) => child.move === move);

/** The node that a move leads to, which is added if it is new. */
export function grow(parent: Node, move: string): Node {
  const tried = childOf(parent, move);
  if (tried) return tried;
  const position = positionAfter(parent.position, move);
  const child = { position, ply: parent.ply + 1, move, parent, children: [], ...NO_WORDS };
  parent.children.push(child);
  return child;
}

/** The root, and the nodes of as many of these moves as have been tried. */
export function follow(root: Node, moves: string[]) {
  const line = [root];
  for (const move of moves) {
    const next = childOf(lastOf(line), move);
    if (!next) break;
    line.push(next);
  }
  return line;
}

export const lastOf = (line: Node[]) => line[line.length - 1];

/** A result with no moves before it holds no line back. */
const isEnd = (node: Node, end?: Node) => node === end && node.parent !== null;

/** The nodes from the root to this one. */
export function pathTo(node: Node) {
  const path = [];
  for (let at: Node | null = node; at; at = at.parent) path.push(at);
  return path.reverse();
}

/** A node and the first child of each in turn, as far as `end` if the line passes it. */
export function lineFrom(node: Node, end?: Node) {
  const line = [node];
  for (let at = node; at.children.length && !isEnd(at, end); line.push(at)) [at] = at.children;
  return line;
}

/** The line from the first position through a node to the line's end, or the game's. */
export const lineThrough = (node: Node, { end }: Game) => [...pathTo(node).slice(0, -1), ...lineFrom(node, end)];

export const mainLine = (game: Game) => lineFrom(game.root, game.end);

/** The result holds while the main line is the game that had it. */
export const resultOf = (game: Game): Tags =>
  lastOf(mainLine(game)) === game.end ? { result: game.tags.result, reason: game.tags.reason } : {};

/** The node after which a line leaves the main line, if it does. */
export const forkOf = (line: Node[], { end }: Game) =>
  line.find((node, place) => line[place + 1] && (node.children[0] !== line[place + 1] || isEnd(node, end)));

export const movesOf = (line: Node[]) => line.slice(1).map((node) => node.move);

/** "3." for Black's move and "3..." for White's. */
export const numberOf = ({ ply }: Node) => `${Math.ceil(ply / 2)}${ply % 2 ? "." : "..."}`;

/** Removes a move and all that follows it. */
export function prune(node: Node) {
  node.parent?.children.splice(node.parent.children.indexOf(node), 1);
}

/** Makes a line the main one. Past the game's end, that makes it a longer game. */
export function promote(line: Node[], game: Game) {
  for (const node of line.slice(1)) {
    prune(node);
    node.parent?.children.unshift(node);
    if (node.parent === game.end) game.end = undefined;
  }
}

export function pack({ root, tags, end }: Game): Packed {
  const packed: Packed = { start: root.position, tags, comment: root.comment, tree: [] };
  const nodes = [root];
  // The loop also visits what it adds.
  for (const [index, node] of nodes.entries()) {
    if (node === end) packed.end = index - 1;
    for (const child of node.children) {
      const words = Object.entries({ mark: child.mark, comment: child.comment, comment_before: child.before });
      const said = Object.fromEntries(words.filter(([, text]) => text));
      packed.tree.push({ move: child.move, parent: index ? index - 1 : null, ...said });
      nodes.push(child);
    }
  }
  return packed;
}

/**
 * A move that is written twice in one position becomes one, with both comments.
 * `game` is the game to add to, for when its main line has to come first.
 */
export function unpack({ start, tags, comment, tree, end }: Packed, game: Game = { root: rootAt(start), tags }): Game {
  const nodes = [Object.assign(game.root, { comment })];
  const join = (...texts: (string | undefined)[]) => texts.filter(Boolean).join(" ");
  for (const { move, parent, ...words } of tree) {
    const node = grow(nodes[(parent ?? -1) + 1], move);
    node.mark ||= words.mark ?? "";
    [node.comment, node.before] = [join(node.comment, words.comment), join(node.before, words.comment_before)];
    nodes.push(node);
  }
  return end === undefined ? game : { ...game, end: nodes[end + 1] };
}
