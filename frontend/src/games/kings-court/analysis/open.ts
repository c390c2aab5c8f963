// Finds the work that an address leads to. An address holds the line on show, and the id under which the rest is kept.

import { START } from "@/games/kings-court/board/notation";
import { analysisLink, placeIn } from "@/games/kings-court/study/links";
import {
  follow,
  type Game,
  gameOf,
  grow,
  lineThrough,
  mainLine,
  movesOf,
  resultOf,
  unpack,
} from "@/games/kings-court/study/tree";
import type { Sheet } from "@/games/kings-court/study/types";
import { allSaved, type Saved, savedAs } from "./saved";
import { Work } from "./work";

/** What an address may say of its game, for the caption and the record. */
const TAGS = ["black", "white", "date", "result", "reason"];
const RESULTS = ["1-0", "0-1", "1/2-1/2"];

export interface Referee {
  checkLine(start: string, moves: string[]): Promise<Sheet>;
  askMoves(position: string): Promise<{ result: string; reason: string | null }>;
}

export interface Opened {
  work: Work;
  /** The id of an analysis that began from this link, but was not opened because its game has been changed. */
  editedId?: string;
}

export async function openWork(query: URLSearchParams, referee: Referee): Promise<Opened> {
  const start = query.get("position") || START;
  const moves = query.get("moves")?.split(" ").filter(Boolean) ?? [];

  function workOn(game: Game, shown: string[], kept: { id?: string } & Pick<Saved, "origin" | "warnings">) {
    const line = lineThrough(shown.reduce(grow, game.root), game);
    const place = placeIn(query, line.length - 1, query.has("moves") ? shown.length : line.length - 1);
    return new Work({ ...kept, game, line, place });
  }

  const id = query.get("saved") ?? "";
  const named = savedAs(id);
  if (named && (!query.has("moves") || named.start === start)) {
    const game = unpack(named);
    const isTried = follow(game.root, moves).length > moves.length;
    return { work: workOn(game, isTried ? moves : (await referee.checkLine(start, moves)).moves, { ...named, id }) };
  }

  // The usual start needs no referee, so its board need not wait for one.
  const line = start === START && !moves.length ? { start, moves } : await referee.checkLine(start, moves);
  const sheet = { ...tagsIn(query), ...line };
  if (!moves.length) return { work: workOn(gameOf(sheet), [], {}) };

  const [origin, game] = [analysisLink(sheet), gameOf(sheet)];
  const last = sheet.moves.reduce(grow, game.root);
  const { result, reason } = await referee.askMoves(last.position);
  if (result !== "*") Object.assign(game, { end: last, tags: { ...game.tags, result, reason } });

  const earlier = allSaved().filter(({ saved }) => saved.origin === origin);
  const same = earlier.find(({ saved }) => isStill(unpack(saved), game));
  if (same) return { work: workOn(unpack(same.saved), sheet.moves, { id: same.id, origin }) };
  return { work: workOn(game, sheet.moves, { origin }), editedId: earlier[0]?.id };
}

function tagsIn(query: URLSearchParams) {
  const { result, ...tags } = Object.fromEntries([...query].filter(([name, value]) => value && TAGS.includes(name)));
  return RESULTS.includes(result) ? { ...tags, result } : tags;
}

/** Whether an analysis still has a link's game as its main line. A line that is nobody's game may have been played on. */
function isStill(analysed: Game, linked: Game) {
  const isNobodys = !linked.tags.black && !linked.tags.white && !linked.end;
  const length = isNobodys ? mainLine(linked).length : undefined;
  const facts = (game: Game) =>
    JSON.stringify([game.tags.black, game.tags.white, resultOf(game).result, movesOf(mainLine(game).slice(0, length))]);
  return facts(analysed) === facts(linked);
}
