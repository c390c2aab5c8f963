// Planned moves at a table: the way in, the plan as it is saved, and what it has played.

import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { listOf } from "@/lib/format";
import { api } from "@/server/api";
import type { Table } from "@/server/types";
import { Button } from "@/ui/button";
import { announce, toast } from "@/ui/toast";
import type { Line } from "./lines";
import { type Planning, savePlan } from "./planning";
import { PlanTree } from "./tree";

const REPLIES_TOLD = 2;

export const PlanButton = ({ planning: { table, mayPlan, open, wayIn } }: { planning: Planning }) =>
  mayPlan ? (
    <span ref={wayIn} class="plan-way-in">
      <Button onClick={open}>{table.plan.length ? t`Edit plan` : t`Plan replies`}</Button>
    </span>
  ) : null;

export function SavedPlan({ planning: { table, mayPlan } }: { planning: Planning }) {
  const [dropped, setDropped] = useState<{ turn: number; lines: Line[] } | null>(null);
  const hasPlan = table.plan.length > 0;
  const restorable = mayPlan && !hasPlan && dropped?.turn === table.turn && dropped.lines;
  if (!hasPlan && !restorable) return null;

  async function drop() {
    setDropped({ turn: table.turn, lines: table.plan }); // first, since a drop whose reply is lost needs undoing too
    await api.delete("/tables/{table_id}/plan", { path: { table_id: table.id } });
    announce(t`Your plan is dropped.`);
  }

  async function restore(lines: Line[]) {
    await savePlan(table, lines);
    toast(t`Your plan is back.`);
  }

  return (
    <section class="card stack plan" aria-label={t`Your plan`}>
      <div class="row">
        {hasPlan ? <h2 class="grow">{t`Your plan`}</h2> : <p class="grow">{t`Your plan is dropped.`}</p>}
        <Button
          kind="quiet"
          icon={restorable ? "undo" : undefined}
          onClick={restorable ? () => restore(restorable) : drop}
        >
          {restorable ? t`Undo` : t`Drop it`}
        </Button>
      </div>
      <PlanTree lines={table.plan}>{(words) => <span>{words}</span>}</PlanTree>
      {hasPlan && (
        <small class="muted">{t`Only you can see it. Any other move ends it, and so does an offer of a draw.`}</small>
      )}
    </section>
  );
}

export function PlanNews({ table }: { table: Table }) {
  const news = [answersOf(table), endingOf(table)].filter(Boolean).join(" ");
  return news ? <p class="plan-news small">{news}</p> : null;
}

function endingOf({ plan_ended: reason }: Table) {
  if (reason === "draw_offer") return t`Your plan did not reply, because a draw was offered.`;
  if (reason === "other_move") return t`Your plan had no reply to that move, and has ended.`;
  return reason && t`Your plan has ended.`;
}

/** What the viewer's plan has played since they last moved themselves. */
function answersOf({ history, you }: Table) {
  const own = history.findLastIndex(({ seat, planned }) => seat === you && !planned);
  const pairs = history.flatMap(({ seat, move: reply }, index) => {
    if (index <= Math.max(own, 0) || seat !== you) return [];
    const { move } = history[index - 1];
    return t({ message: `${move} with ${reply}`, comment: "One of the answers in “Your plan answered …”" });
  });
  const [count, answers, answer] = [pairs.length, listOf(pairs), pairs[pairs.length - 1]];
  if (count > REPLIES_TOLD) return plural(count, { other: `Your plan answered # moves, lastly ${answer}.` });
  return count > 0 && t`Your plan answered ${answers}.`;
}
