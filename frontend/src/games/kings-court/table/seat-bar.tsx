import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ComponentChildren } from "preact";
import { capturedBy, parsePosition } from "@/games/kings-court/board/notation";
import type { State } from "@/games/kings-court/types";
import { SeatLabel } from "@/games/shared/seat-label";
import { classes } from "@/lib/browser";
import type { Table } from "@/server/types";

interface SeatBarProps {
  table: Table<State>;
  seat: number;
  /** The position on the board. */
  position: string;
  clock: ComponentChildren;
}

/** A player's line above or below the board: colour, name, captures and clock. */
export function SeatBar({ table, seat, position, clock }: SeatBarProps) {
  const color = table.seats[seat].color === "white" ? "white" : "black";
  const score = capturedBy(color, table.start.position ?? position, position);
  const isToMove = !table.result && parsePosition(position).toMove === color;
  return (
    <div class={classes("seat-bar", isToMove && "to-move")}>
      <span class={`disc-mark ${color}`} role="img" aria-label={color === "black" ? t`Plays black` : t`Plays white`} />
      <SeatLabel table={table} seat={seat} isLinked />
      <span class="seat-score gives-way">
        <Trans>
          <b>{score}</b> captured
        </Trans>
      </span>
      {clock}
    </div>
  );
}
