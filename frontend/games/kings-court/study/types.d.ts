import type { Schemas } from "../../../types.js";

export type Moves = Schemas["Moves"];
export type Replay = Schemas["Replay"];
export type Score = Schemas["Score"];
export type Analysis = Schemas["Analysis"];
export type Review = Schemas["Review"];
export type Judgement = NonNullable<Schemas["ReviewedMove"]["judgement"]>;

/** A game that belongs to no table. `result` is as in a record. */
export interface Sheet {
  start: string;
  moves: string[];
  black?: string;
  white?: string;
  result?: string;
  reason?: string;
  date?: string;
}

/** `others` has the further tags of an imported record, such as Event, which an export writes again. */
export type Tags = Omit<Sheet, "start" | "moves"> & { others?: Record<string, string> };

/** An analysis board's work, as this browser keeps it. */
export interface Saved {
  start: string;
  tags: Tags;
  comment: string;
  /** As in a replay, without the words that are empty. */
  tree: (Pick<Schemas["RecordNode"], "move" | "parent"> & Partial<Schemas["RecordNode"]>)[];
  /** The index in `tree` of the move that the result follows; -1 for the first position. */
  end?: number;
  /** The link that it began from, which leads back to it. */
  origin?: string;
  /** What its import could not read. They last until the first change. */
  warnings?: string[];
  changed?: number;
}
