import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { type Line, movesAfter } from "./lines";
import "./plan.css";

interface PlanTreeProps {
  lines: Line[];
  before?: Line;
  /** Draws a branch from its words and the line that leads to its reply. */
  children(words: string, path: Line): ComponentChildren;
}

/** A plan as nested lists. */
export function PlanTree({ lines, before = [], children: drawBranch }: PlanTreeProps) {
  const branches = movesAfter(lines, before).map((move) => {
    const [reply] = movesAfter(lines, [...before, move]);
    const path = [...before, move, reply];
    const words = before.length ? t`Then if ${move}, play ${reply}` : t`If ${move}, play ${reply}`;
    return (
      <li key={move}>
        <div class="plan-branch">{drawBranch(words, path)}</div>
        <PlanTree lines={lines} before={path}>
          {drawBranch}
        </PlanTree>
      </li>
    );
  });
  return branches.length ? <ul class="plan-tree">{branches}</ul> : null;
}
