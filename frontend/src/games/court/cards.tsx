// Playing cards, which know nothing of tables. A card is its notation: "10H", "QS", "X1".

import { t } from "@lingui/core/macro";
import { classes } from "@/lib/browser";
import "./cards.css";

/** Each suit has a shape and a colour of its own. */
export const SUITS = ["C", "D", "H", "S"];

/** On a 24 by 24 grid: the suits, the Joker's star, and the face cards' emblems. */
const SHAPES: Record<string, string> = {
  C: "M12 1a5.2 5.2 0 0 0-4.4 8A5.2 5.2 0 1 0 11 16.5Q10.7 21 8 23h8q-2.7-2-3-6.5A5.2 5.2 0 1 0 16.4 9 5.2 5.2 0 0 0 12 1",
  D: "M12 0q4 7 9.5 12Q16 17 12 24q-4-7-9.5-12Q8 7 12 0",
  H: "M12 23C8 17 1 13 1 7.5S10 0 12 6.5C14 0 23 2 23 7.5S16 17 12 23",
  S: "M12 0C9 5 2 9 2 14s7 6 9 2.5Q10.7 21 8 23h8q-2.7-2-3-6.5c2 3.5 9 2.5 9-2.5S15 5 12 0",
  X: "m12 1 3 8h8.5l-6.7 5.3L19 23l-7-5-7 5 2.2-8.7L.5 9H9z",
  K: "M3 18 1 5l6 6 5-9 5 9 6-6-2 13zm0 2h18v2.5H3z",
  Q: "M4 21 2 11q7 6 10-3 3 9 10 3l-2 10zM12 2a2.2 2.2 0 1 0 .01 0M2.5 6a2 2 0 1 0 .01 0m19 0a2 2 0 1 0 .01 0",
  J: "M12 1q4 3 9 3c0 10-3 16-9 19C6 20 3 14 3 4q5 0 9-3",
};

const isJoker = (card: string) => card[0] === "X";

export const rankOf = (card: string) => card.slice(0, -1);

/** "Queen of hearts". */
export function cardName(card: string) {
  if (isJoker(card)) return t`Joker`;
  const rank = { J: t`Jack`, Q: t`Queen`, K: t`King`, A: t`Ace` }[rankOf(card)] ?? rankOf(card);
  const names = [t`${rank} of clubs`, t`${rank} of diamonds`, t`${rank} of hearts`, t`${rank} of spades`];
  return names[SUITS.indexOf(card.slice(-1))];
}

/** "the Queen of hearts", or for a pick with a Joker "the Queen of hearts and 9 of spades". */
export function pickName(pick: string) {
  const [first, second] = pick.split("+").map(cardName);
  return second ? t`the ${first} and ${second}` : t`the ${first}`;
}

const Shape = ({ of, class: name }: { of: string; class: string }) => (
  <svg class={name} viewBox="0 0 24 24" aria-hidden="true">
    <path d={SHAPES[of]} />
  </svg>
);

/** A suit's symbol, in the colour of the text around it. */
export const SuitMark = ({ suit }: { suit: string }) => <Shape of={suit} class="suit-mark" />;

/** A card, face up. Its size follows `--card-width`. A small one fits in a line of text, and follows `--mini-width`. */
export function CardFace({ card, small, dimmed }: { card: string; small?: boolean; dimmed?: boolean }) {
  const [rank, suit] = isJoker(card) ? [small ? "" : t`Joker`, "X"] : [rankOf(card), card.slice(-1)];
  const isFace = rank in SHAPES;
  return (
    <span
      class={classes("playing-card", small && "mini", dimmed && "dimmed", isFace && "face")}
      data-suit={suit}
      role="img"
      aria-label={cardName(card)}
    >
      <b translate={false}>{rank}</b>
      {isFace && !small && <Shape of={rank} class="emblem" />}
      <SuitMark suit={suit} />
    </span>
  );
}

export const CardRow = ({ cards, small }: { cards: string[]; small?: boolean }) => (
  <span class="card-row">
    {cards.map((card) => (
      <CardFace key={card} card={card} small={small} />
    ))}
  </span>
);

/** The one or two cards of a pick, to fit in a line of text. */
export const PickedCards = ({ pick }: { pick: string }) => <CardRow cards={pick.split("+")} small />;
