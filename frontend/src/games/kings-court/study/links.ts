// Addresses of a place in a game. A place is the number of moves played so far.

import { START } from "@/games/kings-court/board/notation";
import type { Sheet } from "./types";

/** The analysis board's query for a game at a place in it. */
export const analysisQuery = ({ start, moves, black, white, date, result, reason }: Sheet, place: number) => ({
  position: start === START ? null : start,
  moves: moves.join(" ") || null,
  move: place < moves.length ? String(place) : null,
  black: black ?? null,
  white: white ?? null,
  date: date ?? null,
  result: result ?? null,
  reason: reason ?? null,
});

export function analysisLink(sheet: Sheet, place = sheet.moves.length) {
  const given = Object.entries(analysisQuery(sheet, place)).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return given.length ? `/analysis?${new URLSearchParams(given)}` : "/analysis";
}

/** The place that an address names, up to `last`. */
export function placeIn(query: URLSearchParams, last: number, otherwise: number) {
  const text = query.get("move") ?? "";
  return /^\d+$/.test(text) ? Math.min(Number(text), last) : otherwise;
}
