import { t } from "@lingui/core/macro";
import { DiscMark } from "@/games/kings-court/study/layout";
import type { FinishedGame, Review } from "./game";

const COLORS = ["black", "white"] as const;

export const MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** Each player's errors, by kind. */
export function Tally({ game: { sheet, movers }, review }: { game: FinishedGame; review: Review }) {
  const kinds = [
    ["inaccuracy", t`Inaccuracies`],
    ["mistake", t`Mistakes`],
    ["blunder", t`Blunders`],
  ] as const;
  return (
    <div class="card review-tally">
      <table class="review-summary small">
        <thead>
          <tr>
            <td />
            {COLORS.map((color) => (
              <th key={color} scope="col">
                <DiscMark color={color} /> <bdi>{sheet[color]}</bdi>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {kinds.map(([kind, label]) => (
            <tr key={kind}>
              <th scope="row" class={kind}>
                {label} {MARKS[kind]}
              </th>
              {COLORS.map((color) => (
                <td key={color}>
                  {review.moves.filter(({ judgement }, index) => judgement === kind && movers[index] === color).length}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
