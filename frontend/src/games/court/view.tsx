// A table of Court: the seats and the viewer's hand, or a round's score sheet in their place.

import { t } from "@lingui/core/macro";
import { useRef, useState } from "preact/hooks";
import { isContending } from "@/games/shared/seats";
import type { ViewProps } from "@/games/types";
import { useChange } from "@/lib/hooks";
import { isFast } from "@/server/clocks";
import { secondsUntil } from "@/server/time";
import { Button } from "@/ui/button";
import { TypingBox } from "@/ui/form";
import { toast } from "@/ui/toast";
import { Hand } from "./hand";
import { Latest, useAnnouncements } from "./latest";
import { EveryPick, HandsSeen, LatestComments, LookBack, Scores } from "./look-back";
import { TurnedOver, useReveal } from "./reveal";
import { ScoreSheet } from "./score-sheet";
import { Seat } from "./seat";
import { passingOrder, picksAt, ROUNDS, sheetsSeen, turnsPerRound } from "./turns";
import type { CourtTable } from "./types";
import "./view.css";

/** With less time than this to pick in, a score sheet never takes the hand's place. */
const HURRIED_SECONDS = 3600;

/** The round whose score sheet is up, if one is. `read` counts the sheets that the viewer has dismissed. */
function sheetDue(table: CourtTable, read: number) {
  const { result, deadline, state } = table;
  if (result) return result.reason === "points" ? ROUNDS - 1 : null;
  if (isFast(table) || (deadline && secondsUntil(deadline) < HURRIED_SECONDS)) return null;
  const round = Math.max(read, sheetsSeen(table));
  return round < state.rounds.length ? round : null;
}

export function CourtView({ table: anyTable, pending, hint, play, clocks, children }: ViewProps) {
  const table = anyTable as CourtTable;
  const [read, setRead] = useState(0);
  const { shown, picks, passing } = useReveal(table, (before) => sheetDue(before, read) !== null);
  const isAnimating = shown !== table;
  const sheet = sheetDue(shown, read);
  const hasHand = shown.you !== null && !shown.result;
  const readAll = () => setRead(shown.state.rounds.length);
  // Nobody is held on a sheet while a game that they cannot pick in runs on.
  useChange(shown.turn, () => isContending(shown) || readAll());
  useAnnouncements(table, shown, hasHand && sheet === null);

  const stage = useRef<HTMLDivElement>(null);
  const hadFocus = stage.current?.contains(document.activeElement);
  useChange(sheet === null, () => {
    const target = stage.current?.querySelector<HTMLElement>(sheet === null ? "[data-card]" : ".court-result");
    if (hadFocus) target?.focus({ preventScroll: true });
  });

  async function send(pick: string) {
    if (isAnimating || pending) {
      toast(t`Wait for the next hand.`);
      return false;
    }
    readAll();
    return play(pick);
  }

  const revealed = picksAt(table, shown.turn).find(({ seat }) => seat === shown.you)?.move;
  const sent = revealed ?? shown.state.picked ?? (pending?.turn === shown.turn ? pending.move : null);
  return children({
    isAnimating,
    stage: (
      <div class="court" ref={stage}>
        <div class="court-play" hidden={sheet !== null}>
          <Head table={shown} hasHand={hasHand} />
          <div class="court-felt play-surface">
            <div class="court-seats">
              {passingOrder(shown).map((seat) => (
                <Seat key={seat} table={shown} seat={seat} clock={clocks[seat]}>
                  {picks.map((pick) => pick.seat === seat && <TurnedOver key={pick.turn} pick={pick.move} />)}
                </Seat>
              ))}
            </div>
          </div>
          {hasHand && (
            <Hand table={shown} sent={sent} hint={isAnimating ? null : hint} passing={passing} onPick={send} />
          )}
        </div>
        {sheet !== null && <RoundResult table={shown} round={sheet} onRead={() => setRead(sheet + 1)} />}
      </div>
    ),
    prompt: <div class="court-latest small gives-way">{!shown.result && <Latest table={shown} sheet={sheet} />}</div>,
    panel: (
      <div class="stack">
        <LatestComments table={shown} />
        <div class="court-panel">
          {hasHand && (
            <TypingBox
              label={t`Type a pick`}
              placeholder={t`Type a pick, like QH`}
              verb={t`Pick`}
              onSend={(text) => send(text.toUpperCase())}
            />
          )}
          <LookBack label={t`Every pick`}>
            <EveryPick table={shown} />
          </LookBack>
        </div>
      </div>
    ),
  });
}

function Head({ table, hasHand }: { table: CourtTable; hasHand: boolean }) {
  const { round, cards_left: cardsLeft } = table.state;
  const [rounds, cards] = [ROUNDS, turnsPerRound(table)];
  const card = Math.min(cards - cardsLeft + 1, cards);
  return (
    <div class="court-head">
      <h2 class="grow">
        {t`Round ${round} of ${rounds}`} <small>{t`Card ${card} of ${cards}`}</small>
      </h2>
      {hasHand && (
        <LookBack label={t`Hands seen`} title={t`Hands you have seen`}>
          <HandsSeen table={table} />
        </LookBack>
      )}
      <LookBack label={t`Scores`}>
        <Scores table={table} />
      </LookBack>
    </div>
  );
}

function RoundResult({ table, round, onRead }: { table: CourtTable; round: number; onRead(): void }) {
  const next = round + 2;
  return (
    <section class="card stack court-result play-surface" aria-label={t`Score sheet`} tabIndex={-1}>
      <ScoreSheet table={table} round={round} />
      {table.result ? (
        <LookBack label={t`All three rounds`} title={t`Scores`}>
          <Scores table={table} />
        </LookBack>
      ) : (
        <Button kind="primary" onClick={onRead}>
          {next < table.state.round ? t`Round ${next}'s scores` : t`On to round ${next}`}
        </Button>
      )}
    </section>
  );
}
