// Every result: against each opponent in a round robin, and round by round in a Swiss.

import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { classes } from "@/lib/browser";
import { PlayerName } from "./standings";
import type { Pairing, Tournament } from "./tournament";
import { pointsText } from "./words";
import "./cross-table.css";

/** A larger cross-table is drawn only on request. */
const MOST_UNFOLDED = 30;

export function CrossTable({ tournament }: { tournament: Tournament }) {
  const [isOpen, setOpen] = useState(tournament.players <= MOST_UNFOLDED);
  return (
    <details class="cross-table" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <h2>{t`Cross-table`}</h2>
      </summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section class="card" aria-label={t`Cross-table`} tabIndex={0}>
        {isOpen && <Results tournament={tournament} />}
      </section>
      <p class="muted small">
        {tournament.format === "swiss"
          ? t`The small number is the opponent’s line. + and − are forfeits, and … is being played.`
          : t`+ and − are forfeits, and … is being played.`}
      </p>
    </details>
  );
}

/** A game from one player's side. `line` is the opponent's, from 1. */
interface Meeting {
  game: Pairing;
  points: number | undefined;
  opponent: string;
  line: number;
}

/** For each round, every paired player's game by their id. */
function meetingsIn({ standings, schedule }: Tournament) {
  const lines = new Map(
    standings.map(({ player_id, name }, index) => [player_id, { opponent: name, line: index + 1 }]),
  );
  return schedule.map(({ games }) => {
    const meetings = new Map<string, Meeting>();
    for (const game of games)
      for (const [seat, id] of game.players.entries()) {
        const other = lines.get(game.players[1 - seat]);
        if (other) meetings.set(id, { game, points: game.points?.[seat], ...other });
      }
    return meetings;
  });
}

function Results({ tournament }: { tournament: Tournament }) {
  const { standings, schedule, format, you } = tournament;
  const [isSwiss, rounds] = [format === "swiss", meetingsIn(tournament)];

  const byRound = (id: string) =>
    rounds.map((meetings, index) => {
      const meeting = meetings.get(id);
      return (
        <td key={index}>
          {meeting && <Result meeting={meeting} showsLine />}
          {schedule[index].byes.includes(id) && (
            <span class="won">
              1<small>{t`bye`}</small>
            </span>
          )}
        </td>
      );
    });

  function byOpponent(id: string) {
    const meetings = rounds.flatMap((round) => round.get(id) ?? []);
    return standings.map(({ player_id }, index) => (
      <td key={player_id} class={classes(player_id === id && "self")}>
        {meetings
          .filter(({ line }) => line === index + 1)
          .map((meeting, leg) => (
            <Result key={leg} meeting={meeting} />
          ))}
      </td>
    ));
  }

  const roundHead = (round: number) => t`R${round}`;
  const columns = isSwiss ? schedule.map((_, index) => roundHead(index + 1)) : standings.map((_, index) => index + 1);
  return (
    <table class="tournament-table">
      <thead>
        <tr>
          {["#", t`Player`, ...columns, t`Points`].map((text) => (
            <th key={text} scope="col">
              {text}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {standings.map((line, index) => (
          <tr key={line.player_id} class={classes(line.player_id === you && "you")}>
            <td>{index + 1}</td>
            <th scope="row">
              <PlayerName line={line} />
            </th>
            {(isSwiss ? byRound : byOpponent)(line.player_id)}
            <td class="points">{pointsText(line.points)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Result({ meeting: { game, points, opponent, line }, showsLine }: { meeting: Meeting; showsLine?: boolean }) {
  const text = points === undefined ? "…" : game.forfeit ? (points ? "+" : "−") : pointsText(points);
  const shared = {
    class: classes(points === 1 && "won", points === 0 && "lost"),
    title: t`Against ${opponent}`,
    translate: false,
    children: [text, showsLine && <small key="line">{line}</small>],
  };
  return game.table_id ? <a href={`/t/${game.table_id}`} {...shared} /> : <span {...shared} />;
}
