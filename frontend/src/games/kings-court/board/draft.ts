// A move is built by narrowing the list of legal moves. A draft is the start of one, in notation: "", "a1", "a1-a3".

import { capturesOf, squaresOf } from "./notation";

/** The drafts that are one hop longer. */
export function continuations(legalMoves: string[], draft: string) {
  if (!draft) return [];
  const longer = legalMoves.filter((move) => move.length > draft.length && move.startsWith(draft));
  return [...new Set(longer.map((move) => move.slice(0, draft.length + 3)))];
}

export const hasHopped = (draft: string) => draft.length > 2;

/** The drafts that go on from this one and end on a square. */
function routesTo(legalMoves: string[], draft: string, square: string) {
  const through = legalMoves.filter((move) => draft && move.startsWith(draft) && move.includes(square, draft.length));
  return [...new Set(through.map((move) => move.slice(0, move.indexOf(square) + 2)))];
}

/** Every square that the draft can go on to, in any number of hops. */
export function withinReach(legalMoves: string[], draft: string) {
  const longer = legalMoves.filter((move) => draft && move.startsWith(draft));
  return new Set(longer.flatMap((move) => squaresOf(move.slice(draft.length))));
}

/**
 * The longer draft that a tap on a square means: one hop, or else the shortest chain, as for a typed move.
 * None if no route leads there, or if routes that capture different discs do.
 */
export function routeTo(legalMoves: string[], draft: string, square: string): string | undefined {
  const routes = routesTo(legalMoves, draft, square).sort((a, b) => a.length - b.length);
  const outcomes = new Set(routes.map((route) => capturesOf(route).sort().join()));
  return outcomes.size === 1 || routes[0]?.length === draft.length + 3 ? routes[0] : undefined;
}

/**
 * The longer draft that a drag means: the longest route that it traced, or else what a tap on its last square would.
 * `stroke` is the squares that the drag crossed, in order.
 */
export function routeOfDrag(legalMoves: string[], draft: string, stroke: string[]): string | undefined {
  const end = stroke[stroke.length - 1];
  function isTraced(route: string) {
    const landings = squaresOf(route.slice(draft.length));
    return String(stroke.filter((square) => landings.includes(square))) === String(landings);
  }
  const traced = routesTo(legalMoves, draft, end).filter(isTraced);
  return traced.sort((a, b) => b.length - a.length)[0] ?? routeTo(legalMoves, draft, end);
}
