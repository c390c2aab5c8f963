// Choosing cards from a hand. What may be chosen follows from the server's list of legal picks.

/** The cards chosen so far, in order. With a Joker, a pick is two cards. */
export interface Selection {
  cards: string[];
  usesJoker: boolean;
}

export const NOTHING: Selection = { cards: [], usesJoker: false };

export const selectionOf = (pick: string): Selection => ({ cards: pick.split("+"), usesJoker: pick.includes("+") });

export const pickOf = ({ cards }: Selection) => cards.join("+");

export const isComplete = (selection: Selection, legal: string[]) =>
  selection.cards.length === (selection.usesJoker ? 2 : 1) && legal.includes(pickOf(selection));

/** Whether a press on this card would lead towards a legal pick, or take a choice back. */
export function mayPress({ cards, usesJoker }: Selection, card: string, legal: string[]) {
  if (cards.includes(card)) return true;
  if (!usesJoker) return legal.includes(card);
  return cards.length ? legal.includes(`${cards[0]}+${card}`) : legal.some((pick) => pick.startsWith(`${card}+`));
}

/** A chosen card is put back, with any that followed it. Any other card becomes the last of the pick. */
export function afterPress({ cards, usesJoker }: Selection, card: string): Selection {
  const place = cards.indexOf(card);
  return { usesJoker, cards: place >= 0 ? cards.slice(0, place) : [...cards.slice(0, Number(usesJoker)), card] };
}
