import type { Schemas } from "@/server/types";

export type Score = Schemas["Score"];

/** What a record says of a game besides its moves. `result` is "1-0", "0-1" or "1/2-1/2". */
export interface Tags {
  black?: string;
  white?: string;
  result?: string;
  reason?: string;
  date?: string;
  /** The further tags of an imported record, such as Event, which an export writes again. */
  others?: Record<string, string>;
}

/** A game that belongs to no table. */
export interface Sheet extends Tags {
  start: string;
  moves: string[];
}
