// Entering a move, as a state machine: `enter` takes the entry so far and one input, and says what follows.

import { continuations, hasHopped, routeOfDrag, routeTo, withinReach } from "./draft";
import { type Hop, hopsOf, parsePosition } from "./notation";

/** The second half of a double tap must not end a chain, nor confirm a move. */
const DOUBLE_TAP_MS = 400;

export interface Entry {
  /** The move so far: "", "a1", "a1-a3". */
  draft: string;
  /** Whether the draft is a legal move as it stands. */
  mayStop: boolean;
  mayGoOn: boolean;
  /** When the last hop was made. */
  hoppedAt: number;
  /** Why the last input led nowhere, if that is not plain. */
  refusal?: { reason: "ambiguous" | "stuck"; square: string };
}

export const NO_ENTRY: Entry = { draft: "", mayStop: false, mayGoOn: false, hoppedAt: -Infinity };

export type Input =
  /** `at` is when the finger came, however late the page hears of it. */
  | { type: "press"; square: string; at: number }
  /** A drag begins. */
  | { type: "lift"; square: string }
  /** A drag ends, having crossed these squares. */
  | { type: "drop"; stroke: string[] }
  | { type: "back" | "cancel" | "finish" };

export interface Situation {
  position: string;
  legalMoves: string[];
  /** Whether a move that cannot go on waits to be sent. */
  confirmsMoves: boolean;
  now: number;
}

export interface Outcome {
  entry: Entry;
  /** The last of the hops that this input made. */
  hop?: Hop;
  /** The move, once it is finished. */
  move?: string;
}

/** Whether an entry can still lead to one of these moves. */
export const isOpen = ({ draft }: Entry, legalMoves: string[]) => legalMoves.some((move) => move.startsWith(draft));

export function enter(entry: Entry, input: Input, { position, legalMoves, confirmsMoves, now }: Situation): Outcome {
  const { draft } = entry;

  const become = (next: string, more?: Partial<Entry>): Outcome => ({
    entry: {
      draft: next,
      mayStop: legalMoves.includes(next),
      mayGoOn: continuations(legalMoves, next).length > 0,
      hoppedAt: entry.hoppedAt,
      ...more,
    },
  });

  const finish = (): Outcome => (legalMoves.includes(draft) ? { entry: NO_ENTRY, move: draft } : { entry });

  /** Goes on to a square that is within reach, unless no one route was meant. */
  function reach(square: string, route: string | undefined): Outcome {
    if (!route) return become(draft, { refusal: { reason: "ambiguous", square } });
    const [hop, next] = [hopsOf(route).at(-1), become(route, { hoppedAt: now })];
    return next.entry.mayGoOn || confirmsMoves ? { ...next, hop } : { entry: NO_ENTRY, hop, move: route };
  }

  function press(square: string, at: number): Outcome {
    if (hasHopped(draft) && draft.endsWith(square)) return at - entry.hoppedAt > DOUBLE_TAP_MS ? finish() : { entry };
    if (withinReach(legalMoves, draft).has(square)) return reach(square, routeTo(legalMoves, draft, square));
    if (draft === square) return become("");
    if (draft.includes(square)) return become(draft.slice(0, draft.indexOf(square) + 2));
    if (legalMoves.some((move) => move.startsWith(square))) return become(square);
    // A press that means nothing keeps a chain, which is more work to build again than a selection.
    if (hasHopped(draft)) return become(draft);
    const { discs, toMove } = parsePosition(position);
    return become("", discs.get(square) === toMove ? { refusal: { reason: "stuck", square } } : {});
  }

  if (!legalMoves.length) return { entry };
  switch (input.type) {
    case "press":
      return press(input.square, input.at);
    case "lift":
      return draft.endsWith(input.square) ? { entry } : become(input.square);
    case "drop": {
      const end = input.stroke[input.stroke.length - 1];
      return withinReach(legalMoves, draft).has(end)
        ? reach(end, routeOfDrag(legalMoves, draft, input.stroke))
        : { entry };
    }
    case "back":
      return become(draft.slice(0, -3));
    case "cancel":
      return become("");
    case "finish":
      return finish();
  }
}
