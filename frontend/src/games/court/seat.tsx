// A seat: who sits there, whether they have picked, and their cards grouped as they score.

import { plural, t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { SeatLabel } from "@/games/shared/seat-label";
import { nameOf } from "@/games/shared/seats";
import { classes } from "@/lib/browser";
import { Icon } from "@/ui/icon";
import { CardRow, rankOf, SUITS, SuitMark } from "./cards";
import type { CourtTable, Points } from "./types";
import "./seat.css";

export const Spoken = ({ children }: { children: string }) => <span class="visually-hidden">{children}</span>;

interface Props {
  table: CourtTable;
  seat: number;
  clock: ComponentChildren;
  /** Lies over the seat. */
  children: ComponentChildren;
}

export function Seat({ table, seat, clock, children }: Props) {
  const points = table.state.points[seat];
  const { pairs, waiting, aces, jokers, total } = points;
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for a form's controls
    <div class="court-seat" role="group" aria-label={nameOf(table, seat)} data-seat={seat}>
      <div class="court-seat-head">
        <SeatLabel table={table} seat={seat} isLinked />
        {!table.result && <Progress table={table} seat={seat} />}
        <span class="court-score gives-way">
          <Spoken>{t`Score: `}</Spoken>
          <b>{table.seats[seat].score}</b>
          {!table.result && total > 0 && (
            <small title={t`${total} more if the round ended now`}>
              <span aria-hidden="true">{` +${total}`}</span>
              <Spoken>{t`${total} more if the round ended now`}</Spoken>
            </small>
          )}
        </span>
        {clock}
      </div>
      <ul class="court-groups">
        {SUITS.map((suit) => (
          <SuitTotal key={suit} suit={suit} {...points.suits[suit]} />
        ))}
        {pairs.map((pair) => (
          <Group key={pair.cards[0]} kind="pair" {...pair} />
        ))}
        {waiting && <Group kind="waiting" cards={[waiting]} note={t`waiting for a partner`} />}
        <Group kind="aces" {...aces} />
        <Group kind="jokers" cards={jokers} />
        <Group kind="discarded" cards={table.state.discarded[seat]} note={t`discarded`} />
      </ul>
      {children}
    </div>
  );
}

function Progress({ table, seat }: Pick<Props, "table" | "seat">) {
  const { kind, llm, out } = table.seats[seat];
  const hasPicked = !table.to_move.includes(seat);
  // A model picks only while a call to it is under way.
  const isPicking = !hasPicked && Boolean(kind !== "llm" || out || llm?.called_at);
  const idle = llm?.status === "paused" ? t`Paused` : t`Waiting`;
  return (
    <span class={classes("court-progress gives-way", isPicking && "picking")}>
      <Icon name={hasPicked ? "check" : "clock"} />
      {hasPicked ? t`Picked` : isPicking ? t`Picking` : idle}
    </span>
  );
}

function SuitTotal({ suit, cards, pips, points }: { suit: string } & Points["suits"][string]) {
  const totals = [t`${pips} in clubs`, t`${pips} in diamonds`, t`${pips} in hearts`, t`${pips} in spades`];
  const total = totals[SUITS.indexOf(suit)];
  return (
    <li class={classes("court-suit", points > 0 && "leads", !pips && "none")} data-suit={suit}>
      <Spoken>{points ? t`${total}, leading` : total}</Spoken>
      {points > 0 && <Icon name="crown" />}
      <b aria-hidden="true">
        <SuitMark suit={suit} />
        {pips}
      </b>
      {cards.length > 1 && <small aria-hidden="true">{cards.map(rankOf).join("+")}</small>}
    </li>
  );
}

function Group({ kind, cards, points, note }: { kind: string; cards: string[]; points?: number; note?: string }) {
  if (!cards.length) return null;
  return (
    <li class={`court-group ${kind}`}>
      <CardRow cards={cards} small />
      {points !== undefined && (
        <>
          <b aria-hidden="true">{points}</b>
          <Spoken>{plural(points, { one: "# point", other: "# points" })}</Spoken>
        </>
      )}
      {note && <Spoken>{note}</Spoken>}
    </li>
  );
}
