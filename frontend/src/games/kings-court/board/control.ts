import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { type Input, NO_ENTRY } from "./entry";

/** Joins a `Board` to its `BoardPrompt`. The entry is a signal, so that a tap redraws those two and nothing else. */
export class BoardControl {
  readonly entry = signal(NO_ENTRY);
  readonly element: { current: HTMLDivElement | null } = { current: null };
  /** The board sets this. */
  input: (input: Input) => void = () => {};

  /** Gives the board the keyboard's focus. */
  focus() {
    this.element.current?.querySelector<HTMLElement>("[tabindex='0']")?.focus({ preventScroll: true });
  }
}

export const useBoardControl = () => useState(() => new BoardControl())[0];
