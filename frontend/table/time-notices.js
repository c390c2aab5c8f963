// What a table seldom has to say of time: a claim, the engine's rest, an outage, a holiday, or missed turns.

/** @import { Session, Table } from "../types.js" */
import { momentOf } from "../lib/dates.js";
import { duration, isFast, secondsUntil } from "../lib/time.js";
import { button } from "../ui/button.js";
import { mayClaim, notice } from "./notices.js";
import { whoIs } from "./seats.js";

/** @param {Session} session */
export function timeNotices(session) {
  const { table } = session;
  return [
    mayClaim(table) && claim(session),
    [engineRest, engineCap, givenBack, holidays, missed].map((of) => of(table)),
  ];
}

/** @param {Session} session */
function claim({ act }) {
  return notice(
    "gold",
    "You have waited for 30 days.",
    button("Claim the game", () => act("/claim"), { kind: "primary" }),
  );
}

/** Seconds mean nothing to a game over days. @param {Table} table */
function givenBack(table) {
  const seconds = Math.round(table.given_back_ms / 1000);
  if (table.result || seconds < (isFast(table) ? 1 : 60)) return null;
  return notice("gold", `The site was down. Time given back: ${duration(seconds)}.`);
}

/** @param {Table} table */
function holidays(table) {
  const sentences = table.seats.flatMap(({ holiday_until: until }, seat) =>
    until ? `${whoIs(table, seat)} ${seat === table.you ? "are" : "is"} on holiday until ${momentOf(until)}.` : [],
  );
  return sentences.length > 0 && notice("gold", sentences.join(" "));
}

/** @param {Table} table */
function engineRest({ engine_waits_until: until }) {
  if (!until) return null;
  const day = new Date(until).toLocaleDateString("en", { weekday: "long" });
  const time = new Date(until).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
  return notice("gold", `Today's engine time is used up. The engine plays on by itself on ${day} at ${time}.`);
}

/** @param {Table} table */
function engineCap({ engine_cap: cap, result }) {
  if (!cap) return null;
  const text =
    result || secondsUntil(cap.until) <= 0
      ? `The site's engine time ran out, so the engine made some of its moves at level ${cap.level}.`
      : `The site's engine time is used up, so the engine plays at level ${cap.level} until ${momentOf(cap.until)}.`;
  return notice("gold", text);
}

/** @param {Table} table */
function missed({ missed_turns: count, last_chance: isLast }) {
  if (!count) return null;
  const text = `You missed ${count > 1 ? `${count} turns in a row` : "a turn"}, so the engine moved for you.`;
  return isLast ? notice("danger", `${text} Miss one more and you are out, and cannot win.`) : notice("gold", text);
}
