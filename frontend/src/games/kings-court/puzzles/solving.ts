// The course of solving one problem: tries, the opponent's replies, a hint and giving up. A judge says what is right.

import { signal } from "@preact/signals";
import { positionAfter } from "@/games/kings-court/board/notation";
import type { Arrow } from "@/games/kings-court/board/scene";

/** With a `reply` the opponent plays it, and the solver goes on. A `sequel` or `refutation` is only shown. */
export type Verdict =
  | { right: true; words?: string; reply?: string; sequel?: string[] }
  | { right: false; words: string; refutation?: string[] };

export interface Problem {
  position: string;
  task: string;
  /** Both sides' moves, the solver's first. The hint and "Show solution" come from it. */
  solution: string[];
  /** What to say under the task while no disc is chosen. */
  advice?: string;
  lastMove?: string | null;
  arrows?: Arrow[];
  /** By default, the side to move is at the bottom. */
  flipped?: boolean;
  /** `step` counts the solver's moves that stand so far. */
  judge(move: string, position: string, step: number): Verdict | Promise<Verdict>;
}

/** Where the solver stands. `words` are the judge's. */
export type Phase =
  | { name: "asking"; after: "start" | "reply" | "miss"; words?: string }
  | { name: "replying" }
  | { name: "wrong"; words: string }
  | { name: "failed"; error: unknown }
  | { name: "solved"; words?: string }
  | { name: "given up" };

export interface State {
  phase: Phase;
  /** A try has been made, and the phase is still the one that asked for it. */
  isJudging: boolean;
  /** The moves of both sides that stand so far. */
  played: string[];
  isHinted: boolean;
  /** What the board shows. */
  position: string;
  lastMove?: string | null;
}

interface Surroundings {
  onOutcome(outcome: "solved" | "missed" | "hinted"): void;
  /** Called for each move that the board plays by itself, with the position before that move. */
  onPlayOut(move: string, position: string): void;
  /** Waits before such a move. `index` counts them from 0. */
  pause(index: number): Promise<void>;
}

export class Solving {
  readonly state;
  readonly #problem: Problem;
  readonly #surroundings: Surroundings;
  /** Counts the solver's actions, so that a slow judge or a line being played can tell that it is no longer wanted. */
  #action = 0;
  #onSettled?: () => void;

  constructor(problem: Problem, surroundings: Surroundings) {
    [this.#problem, this.#surroundings] = [problem, surroundings];
    this.state = signal<State>({ ...this.#at([]), phase: { name: "asking", after: "start" }, isHinted: false });
  }

  restart() {
    this.#begin({ ...this.#at([]), phase: { name: "asking", after: "start" }, isHinted: false });
  }

  /** Takes a wrong try back. */
  retry() {
    const { played } = this.state.peek();
    this.#begin({ ...this.#at(played), phase: { name: "asking", after: played.length ? "miss" : "start" } });
  }

  hint() {
    this.#set({ isHinted: true });
    this.#surroundings.onOutcome("hinted");
  }

  async giveUp() {
    const { played } = this.state.peek();
    const action = this.#begin({ ...this.#at(played), phase: { name: "given up" } });
    this.#surroundings.onOutcome("missed");
    await this.#playOut(this.#problem.solution.slice(played.length), action);
  }

  async try(move: string) {
    const { position, played } = this.state.peek();
    const action = this.#begin({ position: positionAfter(position, move), lastMove: move, isJudging: true });
    let verdict: Verdict;
    try {
      verdict = await this.#problem.judge(move, position, played.length / 2);
    } catch (error) {
      if (action === this.#action) this.#set({ phase: { name: "failed", error }, isJudging: false });
      return;
    }
    if (action !== this.#action) return;
    if (verdict.right && verdict.reply) {
      this.#set({ phase: { name: "replying" }, isJudging: false });
      if (!(await this.#playOut([verdict.reply], action))) return;
      const phase = { name: "asking", after: "reply", words: verdict.words } as const;
      return this.#set({ phase, played: [...played, move, verdict.reply], isHinted: false });
    }
    const phase: Phase = verdict.right
      ? { name: "solved", words: verdict.words }
      : { name: "wrong", words: verdict.words };
    this.#set({ phase, isJudging: false });
    this.#surroundings.onOutcome(verdict.right ? "solved" : "missed");
    await this.#playOut((verdict.right ? verdict.sequel : verdict.refutation) ?? [], action);
  }

  /** The board calls this when it has finished showing a move. */
  settle() {
    this.#onSettled?.();
  }

  /** Ends whatever is under way. */
  stop() {
    this.#action++;
  }

  /** Plays moves on the board. Resolves to false if that was cut short. */
  async #playOut(moves: string[], action: number) {
    for (const [index, move] of moves.entries()) {
      await this.#surroundings.pause(index);
      if (action !== this.#action) return false;
      const { position } = this.state.peek();
      this.#surroundings.onPlayOut(move, position);
      await new Promise<void>((resolve) => {
        this.#onSettled = resolve;
        this.#set({ position: positionAfter(position, move), lastMove: move });
      });
    }
    return action === this.#action;
  }

  #at(played: string[]) {
    const position = played.reduce(positionAfter, this.#problem.position);
    return { played, position, lastMove: played.at(-1) ?? this.#problem.lastMove, isJudging: false };
  }

  #begin(changes: Partial<State>) {
    this.#set(changes);
    return ++this.#action;
  }

  #set(changes: Partial<State>) {
    this.state.value = { ...this.state.peek(), ...changes };
  }
}
