// Whether the viewer is entering a plan at a table, and how far they have come.

import { t } from "@lingui/core/macro";
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type BoardControl, useBoardControl } from "@/games/kings-court/board/control";
import type { State } from "@/games/kings-court/types";
import { whoIs } from "@/games/shared/seats";
import type { PendingMove } from "@/games/types";
import { useChange } from "@/lib/hooks";
import { api } from "@/server/api";
import { isFast } from "@/server/clocks";
import type { Table } from "@/server/types";
import { toast, toastError } from "@/ui/toast";
import { forgetDraft, forgetOldDraft, loadDraft } from "./draft";
import type { Line } from "./lines";

export interface Planning {
  table: Table<State>;
  mayPlan: boolean;
  open(): Promise<void>;
  close(): void;
  /** The moves on the plan's board. */
  path: Line;
  setPath(path: Line): void;
  control: BoardControl;
  /** Holds the button that opens the editor, which gets the focus back. */
  wayIn: RefObject<HTMLElement | null>;
}

export const savePlan = (table: Table, lines: Line[]) =>
  api.put("/tables/{table_id}/plan", { path: { table_id: table.id }, body: { turn: table.turn, lines } });

/** `Editor` is the module that draws a plan being entered. It brings the kernel, so it is fetched only when needed. */
export function usePlanning<Editor>(
  table: Table<State>,
  pending: PendingMove | null,
  loadEditor: () => Promise<Editor>,
) {
  const { status, you, seats, to_move: toMove } = table;
  const waitsForOther = you !== null && toMove.some((seat) => seat !== you && seats[seat].kind !== "engine");
  const mayPlan = status === "playing" && waitsForOther && !pending && !isFast(table);
  const [opened, setOpened] = useState<{ editor: Editor; turn: number } | null>(null);
  const [path, setPath] = useState<Line>([]);
  const control = useBoardControl();
  const wayIn = useRef<HTMLElement>(null);
  const editor = mayPlan && opened?.turn === table.turn ? opened.editor : null;

  async function open() {
    setOpened({ editor: await loadEditor(), turn: table.turn });
    setPath([]);
  }

  function close() {
    forgetDraft(table);
    setOpened(null);
  }

  useEffect(() => forgetOldDraft(table), [table.turn, status]);
  useEffect(() => {
    if (mayPlan && loadDraft(table)) open().catch(toastError);
  }, []);

  useLayoutEffect(() => {
    if (!opened) return;
    if (editor) control.focus();
    else {
      close();
      const hasReplied = table.history.some(({ turn, planned }) => planned && turn > opened.turn);
      const name = whoIs(table, 1 - (you ?? 0));
      if (!table.result && !hasReplied) toast(t`${name} moved while you were planning.`);
    }
  }, [opened, editor]);
  useChange(editor, () => editor || wayIn.current?.querySelector("button")?.focus({ preventScroll: true }));

  const planning: Planning = { table, mayPlan, open, close, path, setPath, control, wayIn };
  return { planning, editor };
}
