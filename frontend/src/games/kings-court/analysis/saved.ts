// The analyses that this browser keeps.

import type { Packed } from "@/games/kings-court/study/tree";
import { keysUnder, load, save } from "@/lib/storage";

const PREFIX = "analysis.saved.";

export interface Saved extends Packed {
  /** The link that the analysis began from. */
  origin?: string;
  /** What its import could not read. They last until the first change. */
  warnings?: string[];
  /** When it was last changed, as from `Date.now()`. */
  changed?: number;
}

export const newId = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);

export const savedAs = (id: string) => load<Saved | null>(PREFIX + id, null);

/** Null removes the analysis. Returns false if the browser has no room. */
export const keep = (id: string, saved: Saved | null) => save(PREFIX + id, saved);

export const savedLink = (id: string) => `/analysis?saved=${id}`;

export interface Entry {
  id: string;
  saved: Saved;
}

export const latestFirst = (a: Entry, b: Entry) => (b.saved.changed ?? 0) - (a.saved.changed ?? 0);

export const allSaved = (): Entry[] =>
  keysUnder(PREFIX)
    .map((key) => key.slice(PREFIX.length))
    .flatMap((id) => {
      const saved = savedAs(id);
      return saved ? { id, saved } : [];
    })
    .sort(latestFirst);

/** Keeps a new analysis, and gives its address. */
export function keepNew(saved: Saved) {
  const id = newId();
  keep(id, { ...saved, changed: Date.now() });
  return savedLink(id);
}
