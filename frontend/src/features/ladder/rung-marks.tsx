import { plural } from "@lingui/core/macro";
import "./rung-marks.css";

export const levelsBeaten = (best: number, top: number) =>
  plural(top, { one: `${best} of # level beaten`, other: `${best} of # levels beaten` });

/** One mark for each level, filled as far as the best. */
export const RungMarks = ({ best, top }: { best: number; top: number }) => (
  <div class="rung-marks" role="img" aria-label={levelsBeaten(best, top)}>
    {Array.from({ length: top }, (_, index) => (
      <span key={index} class={index < best ? "beaten" : undefined} />
    ))}
  </div>
);
