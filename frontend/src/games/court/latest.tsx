// What has just happened, in words: under whose turn it is, and for screen readers.

import { t } from "@lingui/core/macro";
import { moverOf, whoIs } from "@/games/shared/seats";
import { listOf } from "@/lib/format";
import { useChange } from "@/lib/hooks";
import type { HistoryEntry } from "@/server/types";
import { sound } from "@/ui/sound";
import { announce } from "@/ui/toast";
import { cardName, PickedCards, pickName } from "./cards";
import { LookBack } from "./look-back";
import { ScoreSheet } from "./score-sheet";
import { picksAt, turnsPerRound, wasDiscard } from "./turns";
import type { CourtTable } from "./types";

/** A pick and the last cards. A screen reader is not told of more missed turns than this. */
const MOST_TOLD = 2;
/** Marks the place in a sentence where the cards' pictures go. */
const CARDS = "\0";

/** "Bo took the Queen of hearts", with `cards` for what was picked. */
function deed(table: CourtTable, entry: HistoryEntry, cards: string) {
  const name = moverOf(table, entry);
  const kind = wasDiscard(table, entry) ? 0 : entry.move.includes("+") ? 1 : 2;
  if (entry.by && table.seats[entry.seat].kind !== "engine") {
    const own = [
      t`The engine discarded ${cards} for you`,
      t`The engine spent your Joker on ${cards}`,
      t`The engine took ${cards} for you`,
    ];
    const other = [
      t`The engine discarded ${cards} for ${name}`,
      t`The engine spent a Joker on ${cards} for ${name}`,
      t`The engine took ${cards} for ${name}`,
    ];
    return (entry.seat === table.you ? own : other)[kind];
  }
  const own = [t`You discarded ${cards}`, t`You spent a Joker on ${cards}`, t`You took ${cards}`];
  const other = [t`${name} discarded ${cards}`, t`${name} spent a Joker on ${cards}`, t`${name} took ${cards}`];
  return (entry.seat === table.you ? own : other)[kind];
}

/** The latest reveal, or what to do if there is none. `sheet` is the round whose score sheet is up. */
export function Latest({ table, sheet }: { table: CourtTable; sheet: number | null }) {
  if (sheet !== null) {
    const round = sheet + 1;
    return <p>{t`Round ${round} is over. The score sheet shows how it went.`}</p>;
  }
  if (!table.turn) return <p>{t`Everyone picks in secret. Then the picks are shown, and the hands pass.`}</p>;
  if (table.turn % turnsPerRound(table) === 0) return <RoundOver table={table} />;
  return (
    <>
      {picksAt(table, table.turn - 1).map((entry) => {
        const [before, after] = deed(table, entry, CARDS).split(CARDS);
        return (
          <span key={entry.seat}>
            {before}
            <PickedCards pick={entry.move} />
            {after}
          </span>
        );
      })}
    </>
  );
}

function RoundOver({ table }: { table: CourtTable }) {
  const round = table.state.round_scores.length;
  const scores = listOf(
    table.state.round_scores[round - 1].map((points, seat) => {
      const name = whoIs(table, seat);
      return seat === table.you ? t`${points} for you` : t`${points} for ${name}`;
    }),
  );
  return (
    <div class="row grow">
      <p class="grow">{t`Round ${round} is over: ${scores}.`}</p>
      <LookBack label={t`Score sheet`} isQuiet={false}>
        <ScoreSheet table={table} round={round - 1} />
      </LookBack>
    </div>
  );
}

/** Announces the picks as they arrive, then a round's points and the next hand as those come on show. */
export function useAnnouncements(table: CourtTable, shown: CourtTable, isHandInSight: boolean) {
  useChange(table.turn, (before) => {
    sound("move");
    for (let turn = Math.max(before, table.turn - MOST_TOLD); turn < table.turn; turn++)
      announce(
        picksAt(table, turn)
          .map((entry) => `${deed(table, entry, pickName(entry.move))}.`)
          .join(" "),
      );
  });
  useChange(shown.state.round_scores.length, (before) => {
    for (const scores of shown.state.round_scores.slice(before)) {
      const sentences = scores.map((points, seat) => {
        const name = whoIs(shown, seat);
        return seat === shown.you ? t`You scored ${points}.` : t`${name} scored ${points}.`;
      });
      announce([t`The round is over.`, ...sentences].join(" "));
    }
  });
  useChange(isHandInSight && shown.turn, () => {
    const cards = listOf(shown.state.hand?.map(cardName) ?? []);
    if (isHandInSight && cards) announce(t`Your hand: ${cards}.`);
  });
}
