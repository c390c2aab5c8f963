// What asks for an answer in the middle of a game.

/** @import { Child, Session, Table } from "../types.js" */
import { h } from "../lib/dom.js";
import { secondsUntil } from "../lib/time.js";
import { button } from "../ui/button.js";
import { toast } from "../ui/toast.js";
import { lookUp, part } from "./part.js";
import { nameOf } from "./seats.js";

/** @param {string} tone @param {string} text @param {Child[]} buttons */
export const notice = (tone, text, ...buttons) =>
  h(
    "div",
    { class: `notice stack ${tone}` },
    h("p", { role: "alert" }, text),
    buttons.some(Boolean) && h("div", { class: "row" }, buttons),
  );

/** @param {Session} session */
export function notices(session) {
  let offer = session.table.draw_offer;
  session.subscribe(() => {
    const { draw_offer: now, you, result } = session.table;
    if (offer !== null && offer === you && now === null && !result) toast("Your offer of a draw was declined.");
    offer = now;
  });
  const times = (/** @type {Table} */ table) => [
    mayClaim(table),
    table.engine_waits_until,
    table.engine_cap?.until,
    table.given_back_ms,
    table.missed_turns,
    ...table.seats.map((seat) => seat.holiday_until),
  ];
  const rare = lookUp(session, times, (table) => times(table).some(Boolean) && import("./time-notices.js"));
  return part(
    session,
    h("div", { class: "stack" }),
    (table) => [
      table.status,
      table.draw_offer,
      session.pending?.isInDoubt,
      session.outbox.news,
      rare() && times(table),
    ],
    () => [unsent(session), drawOffer(session), rare()?.timeNotices(session)],
  );
}

/** @param {Session} session */
function unsent({ pending, outbox }) {
  if (outbox.news) return notice("gold", outbox.news, button("OK", outbox.dismiss));
  if (!pending?.isInDoubt) return null;
  return notice(
    "gold",
    "It may have arrived. The site keeps trying.",
    button("Send again", outbox.sendAgain, { kind: "primary" }),
    button("Stop", outbox.stop),
  );
}

/** @param {Session} session */
function drawOffer({ table, act }) {
  if (table.status !== "playing" || table.draw_offer === null || table.you === null) return null;
  if (table.draw_offer === table.you) return notice("gold", "You offered a draw.");
  const answer = (/** @type {"accept" | "decline"} */ action) => () => act("/draw", { action });
  return notice(
    "gold",
    `${nameOf(table, table.draw_offer)} offers a draw.`,
    button("Accept", answer("accept"), { kind: "primary" }),
    button("Decline", answer("decline")),
  );
}

/** @param {Table} table */
export const mayClaim = ({ claimable_at: from }) => from !== null && secondsUntil(from) <= 0;
