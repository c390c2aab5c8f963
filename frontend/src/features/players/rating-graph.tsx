import { plural } from "@lingui/core/macro";
import type { TableSummary } from "@/server/types";

/** A player's rating before the earliest of these tables, and after each. The tables are the latest first. */
export function ratingsIn(tables: TableSummary[], game: string, playerId: string) {
  const steps = [...tables].reverse().flatMap((table) => {
    const { rating = null, rating_change: change = null } =
      table.seats.find((seat) => seat.player_id === playerId) ?? {};
    return table.game === game && rating !== null && change !== null ? [[rating, rating + change]] : [];
  });
  return steps.flatMap(([before, after], index) => (index ? [after] : [before, after]));
}

/** A line through the ratings, oldest first, beside the highest and the lowest. It holds its place until they have come. */
export function RatingGraph({ ratings }: { ratings?: number[] }) {
  if (!ratings) return <div class="rating-graph" />;
  if (ratings.length < 2) return null;
  const [low, high, games] = [Math.min(...ratings), Math.max(...ratings), ratings.length - 1];
  const [first, last] = [ratings[0], ratings[games]];
  const depth = (rating: number) => (high > low ? (90 * (high - rating)) / (high - low) + 5 : 50);
  const points = ratings.map((rating, index) => `${index},${depth(rating).toFixed(1)}`).join(" ");
  const label = plural(games, {
    one: `Rating over # game: from ${first} to ${last}, and ${high} at best`,
    other: `Rating over # games: from ${first} to ${last}, and ${high} at best`,
  });
  return (
    <div class="rating-graph">
      <svg viewBox={`0 0 ${games} 100`} preserveAspectRatio="none" role="img" aria-label={label}>
        <polygon points={`0,100 ${points} ${games},100`} />
        <polyline points={points} />
      </svg>
      <div class="muted" aria-hidden="true">
        <span>{high}</span>
        {high > low && <span>{low}</span>}
      </div>
    </div>
  );
}
