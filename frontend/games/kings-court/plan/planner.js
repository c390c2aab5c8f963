// Planned moves at a table: the way in, the plan as it is saved, and what it has played.

/** @import { Session, Table } from "../../../types.js" @import { Line } from "./lines.js" */
import { h, stylesheet } from "../../../lib/dom.js";
import { load } from "../../../lib/storage.js";
import { isFast } from "../../../lib/time.js";
import { listOf } from "../../../lib/words.js";
import { part } from "../../../table/part.js";
import { button } from "../../../ui/button.js";
import { toast, toastError } from "../../../ui/toast.js";
import { planTree } from "./tree.js";

await stylesheet(import.meta.url);

/** The parts of the table's view that planning adds to, or stands in for.
 * @typedef {Record<"board" | "promptRow" | "prompt" | "panel", HTMLElement>} Parts */
/** A plan that is not saved yet, kept for a reload. @typedef {{place: string, lines: Line[]}} Draft */

const REPLIES_TOLD = 2;

/** @param {Table} table */
export const placeOf = ({ id, you, turn }) => `${id} ${you} ${turn}`;

/** @param {Session} session */
export const mayPlan = ({ table, pending }) =>
  table.status === "playing" && table.you !== null && !table.to_move.includes(table.you) && !pending && !isFast(table);

/** @param {Session} session @param {Parts} parts @param {() => boolean} isFlipped */
export function addPlanner(session, parts, isFlipped) {
  /** @param {Line[]} [lines] */
  async function edit(lines) {
    const { editPlan } = await import("./editor.js");
    if (!mayPlan(session) || !parts.board.isConnected) return;
    const onClose = () => way.focus({ preventScroll: true });
    editPlan(session, parts, { lines: lines ?? session.table.plan, isFlipped: isFlipped(), onClose });
  }

  async function drop() {
    await session.act("/plan", undefined, "DELETE");
    toast("Your plan is dropped.");
  }

  const way = button("", () => edit());
  function drawWay() {
    way.hidden = !mayPlan(session);
    const label = session.table.plan.length ? "Edit plan" : "Plan replies";
    if (way.textContent !== label) way.textContent = label;
  }
  session.subscribe(drawWay);
  drawWay();

  const saved = part(
    session,
    h("section", { class: "card stack plan", "aria-label": "Your plan" }),
    (table) => table.plan,
    ({ plan }) =>
      plan.length > 0 && [
        h("div", { class: "row" }, h("h2", { class: "grow" }, "Your plan"), button("Drop it", drop, { kind: "quiet" })),
        planTree(plan, (words) => h("span", {}, words)),
        h("small", { class: "muted" }, "Only you can see it. Any other move ends it, and so does an offer of a draw."),
      ],
  );
  parts.promptRow.append(way);
  parts.prompt.append(part(session, h("p", { class: "plan-news small" }), news, news));
  parts.panel.prepend(saved);

  const draft = load("plan-draft", /** @type {Draft | null} */ (null));
  if (draft?.place === placeOf(session.table)) edit(draft.lines).catch(toastError);
}

const ENDINGS = {
  draw_offer: "Your plan did not reply, because a draw was offered.",
  other_move: "Your plan had no reply to that move, and has ended.",
};

/** @param {Table} table */
const news = (table) => [played(table), table.plan_ended && ENDINGS[table.plan_ended]].filter(Boolean).join(" ");

/** What the viewer's plan has played since they last moved themselves. @param {Table} table */
function played({ history, you }) {
  const own = history.findLastIndex(({ seat, planned }) => seat === you && !planned);
  const replies = history.flatMap(({ seat, move }, index) =>
    index > Math.max(own, 0) && seat === you ? `${history[index - 1].move} with ${move}` : [],
  );
  if (replies.length > REPLIES_TOLD) return `Your plan answered ${replies.length} moves, lastly ${replies.at(-1)}.`;
  return replies.length > 0 && `Your plan answered ${listOf(replies)}.`;
}
