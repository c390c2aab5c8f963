// The work on an analysis board. Every change is kept in this browser at once, and can be undone.

import { batch, type Signal, signal } from "@preact/signals";
import {
  childOf,
  follow,
  type Game,
  grow,
  lastOf,
  lineThrough,
  mainLine,
  movesOf,
  type Node,
  pack,
  promote,
  prune,
  resultOf,
  unpack,
} from "@/games/kings-court/study/tree";
import type { Sheet, Tags } from "@/games/kings-court/study/types";
import { load, save } from "@/lib/storage";
import { keep, newId, type Saved, savedAs } from "./saved";

/** The steps of the analysis that was changed last, so that even a reload leaves a way back. */
const UNDO = "analysis.undo";
const MOST_STEPS = 100;
const MOST_STORED_CHARACTERS = 200_000;

/** Browsers hold these words in their stored steps. */
export type Change = "move" | "delete" | "main line" | "comment" | "names and result";

/** A line, and the number of its moves that are on the board. */
interface View {
  moves: string[];
  place: number;
}

/** The packed game and the view on the far side of a change. `back` is the view on the near side. */
interface Step {
  what: Change;
  saved: string;
  view: View;
  back: View;
}

/** What the page draws. The game's nodes change in place, but each change makes a new one of these. */
export interface WorkState {
  game: Game;
  line: Node[];
  place: number;
  undos: Step[];
  redos: Step[];
  warnings: string[];
  isKept: boolean;
  hasNoRoom: boolean;
}

interface Start extends Pick<WorkState, "game" | "line" | "place">, Pick<Saved, "origin" | "warnings"> {
  /** Of the analysis, if this browser has it already. */
  id?: string;
}

export class Work {
  readonly id: string;
  readonly state: Signal<WorkState>;
  readonly #origin?: string;
  /** The node whose comment was the last change, so that typing a comment is one step. */
  #commented?: Node;
  /** What storage held when this tab last read or wrote it. */
  #stored: string;

  constructor({ id, origin, warnings = [], game, line, place }: Start) {
    [this.id, this.#origin] = [id ?? newId(), origin];
    this.#stored = JSON.stringify(savedAs(this.id));
    const undos = this.#storedSteps();
    this.state = signal({ game, line, place, undos, redos: [], warnings, isKept: Boolean(id), hasNoRoom: false });
  }

  /** The node on the board. */
  get here() {
    const { line, place } = this.state.peek();
    return line[place];
  }

  /** The line on show. The result belongs only to the game as it was played. */
  get sheet(): Sheet {
    const { game, line } = this.state.peek();
    const { black, white, date } = game.tags;
    const tags = lastOf(line) === game.end ? game.tags : { black, white, date };
    return { ...tags, start: game.root.position, moves: movesOf(line) };
  }

  /** Goes to a place in the line on show. */
  step(place: number) {
    this.#set({ place });
  }

  goTo(node: Node) {
    const line = lineThrough(node, this.state.peek().game);
    this.#set({ line, place: line.indexOf(node) });
  }

  play(move: string) {
    const tried = childOf(this.here, move);
    if (tried) this.goTo(tried);
    else this.#change("move", () => this.goTo(grow(this.here, move)));
  }

  /** Removes the move on the board, and all that follows it. */
  remove() {
    const { parent } = this.here;
    if (!parent) return;
    this.#change("delete", () => {
      prune(this.here);
      this.goTo(parent);
    });
  }

  /** Makes the line on show the main one. */
  promote() {
    this.#change("main line", ({ line, game }) => {
      promote(line, game);
      this.goTo(this.here);
    });
  }

  comment(text: string) {
    const node = this.here;
    const write = () => Object.assign(node, { comment: text });
    if (node === this.#commented) {
      write();
      this.#store();
    } else this.#change("comment", write);
    this.#commented = node;
  }

  /** With no `result`, the game has none. */
  describe({ result, ...names }: Pick<Tags, "black" | "white" | "date" | "result">) {
    this.#change("names and result", ({ game }) => {
      game.tags = { ...game.tags, ...names };
      if (result !== resultOf(game).result) {
        game.end = result ? lastOf(mainLine(game)) : undefined;
        Object.assign(game.tags, { result, reason: undefined });
      }
      this.goTo(this.here);
    });
  }

  undo() {
    this.#travel("undos", "redos");
  }

  redo() {
    this.#travel("redos", "undos");
  }

  /** Takes on what another tab has made of this analysis. */
  catchUp() {
    const saved = savedAs(this.id);
    if (!saved || JSON.stringify(saved) === this.#stored) return;
    this.#stored = JSON.stringify(saved);
    this.#restore(saved, this.#view(), { undos: this.#storedSteps(), redos: [], warnings: saved.warnings ?? [] });
  }

  #set(changes: Partial<WorkState>) {
    this.state.value = { ...this.state.peek(), ...changes };
  }

  #view(): View {
    const { line, place } = this.state.peek();
    return { moves: movesOf(line), place };
  }

  #change(what: Change, edit: (state: WorkState) => void) {
    const state = this.state.peek();
    const before = { what, saved: JSON.stringify(pack(state.game)), view: this.#view() };
    this.#commented = undefined;
    batch(() => {
      edit(state);
      this.#set({ undos: [...state.undos.slice(1 - MOST_STEPS), { ...before, back: this.#view() }], redos: [] });
      this.#store();
    });
  }

  #travel(from: "undos" | "redos", to: "undos" | "redos") {
    const state = this.state.peek();
    const step = state[from].at(-1);
    if (!step) return;
    const reverse = { what: step.what, saved: JSON.stringify(pack(state.game)), view: step.back, back: step.view };
    const steps = { [from]: state[from].slice(0, -1), [to]: [...state[to], reverse] };
    this.#restore(JSON.parse(step.saved), step.view, steps);
    this.#store();
  }

  #restore(saved: Saved, view: View, more: Partial<WorkState>) {
    const game = unpack(saved);
    const kept = follow(game.root, view.moves);
    this.#set({ ...more, game, line: lineThrough(lastOf(kept), game), place: Math.min(view.place, kept.length - 1) });
  }

  #storedSteps() {
    const stored = load<{ id: string; steps: Step[] } | null>(UNDO, null);
    return stored?.id === this.id ? stored.steps : [];
  }

  #store() {
    const { game, undos } = this.state.peek();
    let room = MOST_STORED_CHARACTERS;
    const tooOld = undos.findLastIndex((step) => {
      room -= JSON.stringify(step).length;
      return room < 0;
    });
    save(UNDO, { id: this.id, steps: undos.slice(tooOld + 1) });
    const saved = { ...pack(game), origin: this.#origin, changed: Date.now() };
    this.#stored = JSON.stringify(saved);
    this.#set({ isKept: true, hasNoRoom: !keep(this.id, saved), warnings: [] });
  }
}
