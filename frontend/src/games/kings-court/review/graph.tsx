import { t } from "@lingui/core/macro";
import { classes } from "@/lib/browser";
import type { Review } from "./game";
import "./graph.css";

const HEIGHT = 100;

/**
 * Winning chances over a game: the more of the height is dark, the better for Black.
 * A press on the graph, or a drag along it, goes to that place. The move list does the same for a keyboard.
 */
export function Graph({ review, place, onStep }: { review: Review; place: number; onStep(place: number): void }) {
  const { start, moves, turning_point } = review;
  const count = Math.max(1, review.move_count);
  const scores = start ? [start, ...moves.map(({ score }) => score)] : [];
  const curve = scores.map(({ win_chance }, at) => `${at},${(HEIGHT * (1 - win_chance)).toFixed(1)}`).join(" ");
  const leftOf = (at: number) => `${(100 * at) / count}%`;

  function point({ clientX, currentTarget }: MouseEvent & { currentTarget: HTMLElement }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    const to = Math.round(count * Math.min(1, Math.max(0, (clientX - left) / width)));
    if (to !== place) onStep(to);
  }

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the arrow keys step through the game
    <div
      class="graph"
      role="img"
      aria-label={t`Graph of winning chances, move by move`}
      onClick={point}
      onPointerMove={(event) => event.buttons && point(event)}
    >
      <svg viewBox={`0 0 ${count} ${HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
        <polygon class="white" points={`0,0 ${curve} ${moves.length},0`} />
        <polygon class="black" points={`0,${HEIGHT} ${curve} ${moves.length},${HEIGHT}`} />
        <path d={`M0 ${HEIGHT / 2}h${count}`} />
      </svg>
      <div class="graph-cursor" style={{ left: leftOf(place) }} />
      {moves.map(({ judgement, score }, index) => {
        const isTurn = index + 1 === turning_point;
        const style = { left: leftOf(index + 1), bottom: `${100 * score.win_chance}%` };
        return (
          (judgement || isTurn) && (
            <span key={style.left} class={classes("graph-dot", judgement, isTurn && "turned")} style={style} />
          )
        );
      })}
    </div>
  );
}
