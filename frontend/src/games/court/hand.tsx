// The viewer's hand: select, then confirm.

import { t } from "@lingui/core/macro";
import { useRef, useState } from "preact/hooks";
import { classes } from "@/lib/browser";
import { useChange } from "@/lib/hooks";
import { Button } from "@/ui/button";
import { toast } from "@/ui/toast";
import { CardFace, cardName, pickName } from "./cards";
import type { Passing } from "./reveal";
import { afterPress, isComplete, mayPress, NOTHING, pickOf, type Selection, selectionOf } from "./selection";
import type { CourtTable } from "./types";
import "./hand.css";

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

interface Props {
  table: CourtTable;
  /** The viewer's pick, once it is made. */
  sent: string | null;
  hint: { move: string } | null;
  passing: Passing;
  onPick(pick: string): void;
}

export function Hand({ table, sent, hint, passing, onPick }: Props) {
  const { turn, state } = table;
  const hand = state.hand ?? [];
  const legal = sent === null ? table.legal_moves : [];
  const [latest, setLatest] = useState({ turn, selection: NOTHING });
  const selection = latest.turn === turn ? latest.selection : NOTHING;
  const select = (next: Selection) => setLatest({ turn, selection: next });
  useChange(hint, () => hint && select(selectionOf(hint.move)));

  // The hand is one stop for Tab.
  const [focused, setFocused] = useState("");
  const tabStop = hand.includes(focused) ? focused : hand[0];
  const root = useRef<HTMLDivElement>(null);
  const focus = (card?: string) =>
    root.current?.querySelector<HTMLElement>(`[data-card="${card}"]`)?.focus({ preventScroll: true });
  const hadFocus = root.current?.contains(document.activeElement);
  useChange(turn, () => hadFocus && focus(hand[0]));

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Escape") return select(NOTHING);
    const from = hand.indexOf((event.target as HTMLElement).dataset.card ?? "");
    const to = { Home: 0, End: -1 }[event.key] ?? (from + STEPS[event.key]) % hand.length;
    if (Number.isNaN(to) || event.altKey || event.metaKey) return;
    event.preventDefault();
    focus(hand.at(to));
  }

  function press(card: string) {
    const [name, reason] = [cardName(card), obstacle(table, legal, selection, card)];
    if (reason) toast(t`You cannot take the ${name}: ${reason}.`);
    else if (legal.length) select(afterPress(selection, card));
  }

  function send() {
    focus(selection.cards[0]);
    onPick(pickOf(selection));
  }

  const marked = sent === null ? selection : selectionOf(sent);
  const isReady = isComplete(selection, legal);
  return (
    <div class="court-hand" data-essential ref={root}>
      <div
        class={classes("court-cards", passing)}
        style={{ "--cards": String(hand.length || 1) }}
        role="toolbar"
        aria-label={t`Your hand`}
        data-repeats
        onKeyDown={onKeyDown}
      >
        {hand.map((card) => {
          const [place, reason] = [marked.cards.indexOf(card), obstacle(table, legal, selection, card)];
          const order = marked.usesJoker ? [t`first`, t`second`][place] : undefined;
          return (
            <button
              key={card}
              type="button"
              data-card={card}
              data-order={order && place + 1}
              tabIndex={card === tabStop ? 0 : -1}
              aria-label={[cardName(card), reason, order].filter(Boolean).join(", ")}
              aria-pressed={place >= 0}
              aria-disabled={Boolean(reason) || !legal.length}
              onFocus={() => setFocused(card)}
              onClick={() => press(card)}
            >
              <CardFace card={card} />
            </button>
          );
        })}
      </div>
      <p class="court-advice small" role="status">
        {advice({ table, sent, hint }, legal, selection)}
      </p>
      <div class={classes("court-controls", !legal.length && "idle")}>
        <Button kind="primary" disabled={!isReady} onClick={send}>
          {sendLabel(table, selection, isReady)}
        </Button>
        {legal.some((pick) => pick.includes("+")) && (
          <Button
            aria-pressed={selection.usesJoker}
            onClick={() => select({ cards: [], usesJoker: !selection.usesJoker })}
          >{t`Use Joker`}</Button>
        )}
      </div>
    </div>
  );
}

const mustDiscard = ({ state: { hand, blocked } }: CourtTable) => hand?.every((card) => card in blocked);

/** Why a card cannot be chosen next, or "". */
function obstacle({ state }: CourtTable, legal: string[], selection: Selection, card: string) {
  if (!legal.length || mayPress(selection, card, legal)) return "";
  if (selection.usesJoker && selection.cards.length) return t`a face card must pair with one of another rank`;
  return state.blocked[card] ?? t`no other card may follow it`;
}

function sendLabel(table: CourtTable, { cards, usesJoker }: Selection, isReady: boolean) {
  if (usesJoker) return t`Take both`;
  if (!isReady) return t`Choose a card`;
  const card = cardName(cards[0]);
  return mustDiscard(table) ? t`Discard the ${card}` : t`Take the ${card}`;
}

function advice({ table, sent, hint }: Pick<Props, "table" | "sent" | "hint">, legal: string[], selection: Selection) {
  const hand = table.state.hand ?? [];
  if (table.seats[table.you ?? 0].out) return t`The engine plays on in your seat.`;
  if (sent !== null) {
    if (!hand.includes(sent.split("+")[0])) return ""; // a typed pick can be anything
    const cards = pickName(sent);
    return t`You picked ${cards}.`;
  }
  if (!legal.length) return t`The engine is picking for you.`;
  if (hint?.move === pickOf(selection)) {
    const cards = pickName(hint.move);
    return t`The engine would pick ${cards}.`;
  }
  if (mustDiscard(table)) {
    const reason = table.state.blocked[hand[0]].replace(/^./, (letter) => letter.toUpperCase());
    return t`${reason}, so you must discard a card.`;
  }
  const reason = hand.map((card) => obstacle(table, legal, selection, card)).find(Boolean);
  const dimmed = reason ? t`Dimmed: ${reason}.` : "";
  if (!selection.usesJoker) return dimmed || t`Keep one card. The rest pass on.`;
  if (selection.cards.length === 2) return t`Your Joker goes into this hand.`;
  return `${selection.cards.length ? t`Now choose the second.` : t`Choose the first of two cards.`} ${dimmed}`.trim();
}
