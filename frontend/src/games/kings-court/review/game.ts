// What the review and the retrying of mistakes both need of a finished game.

import { type Color, parsePosition, START } from "@/games/kings-court/board/notation";
import { positionsOf } from "@/games/kings-court/study/positions";
import type { Score, Sheet, Tags } from "@/games/kings-court/study/types";
import { forBlack } from "@/games/kings-court/study/words";
import { nameOf } from "@/games/shared/seats";
import type { HistoryEntry, Schemas, Table } from "@/server/types";

export type Review = Schemas["Review"];
export type GameTable = Table<Schemas["KingsCourtState"]>;

export interface FinishedGame {
  table: GameTable;
  sheet: Sheet;
  /** The position and the side to move at each place. */
  positions: string[];
  movers: Color[];
}

const seatOf = (table: GameTable, color: Color) => table.seats.findIndex((seat) => seat.color === color);

export const isReviewable = (table: GameTable) =>
  table.game === "kings-court" && table.status === "finished" && table.history_count > 0;

export function finishedGame(table: GameTable, history: HistoryEntry[]): FinishedGame {
  const sheet = { ...tagsOf(table), start: table.start.position ?? START, moves: history.map(({ move }) => move) };
  const positions = positionsOf(sheet);
  return { table, sheet, positions, movers: positions.map((position) => parsePosition(position).toMove) };
}

/** What a record would say of a finished table. */
function tagsOf(table: GameTable): Tags {
  const [black, white] = [nameOf(table, seatOf(table, "black")), nameOf(table, seatOf(table, "white"))];
  const { winners = [], reason } = table.result ?? {};
  if (reason === "abandoned") return { black, white };
  const result = winners.length ? (winners[0] === seatOf(table, "black") ? "1-0" : "0-1") : "1/2-1/2";
  return { black, white, result, reason };
}

/** One side's scores before and after a move that has been reviewed. */
export const scoresAround = ({ start, moves }: Review, place: number, side: Color) =>
  [place - 1, place].map((at) => forBlack((at ? moves[at - 1].score : start) as Score, side));

/** Whether the move was marked, or turned the game though a better one was to be had. */
export function isMistake({ moves, turning_point }: Review, place: number) {
  const reviewed = moves[place - 1];
  return Boolean(reviewed && (reviewed.judgement || (place === turning_point && reviewed.move !== reviewed.best_move)));
}

/** The places of the viewer's own mistakes, or of everyone's if they made none. */
export function mistakesIn({ table, movers }: FinishedGame, review: Review) {
  const all = review.moves.flatMap((_, index) => (isMistake(review, index + 1) ? index + 1 : []));
  const own = all.filter((place) => seatOf(table, movers[place - 1]) === table.you);
  return own.length ? own : all;
}
