// A finished game's rematch, in each of the states that docs/players.md lists.

/** @import { Child, Session, Table } from "../types.js" @import { Look } from "../ui/button.js" */
import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { setTablePass, tablePass } from "../lib/identity.js";
import { poll } from "../lib/poll.js";
import { navigate } from "../lib/router.js";
import { listOf } from "../lib/words.js";
import { button, linkButton } from "../ui/button.js";
import { notice } from "./notices.js";
import { nameOf, viewerId } from "./seats.js";

/** @param {string} text */
const remark = (text) => text && h("p", { class: "muted small" }, text);

/** @param {Session} session */
export function followRematch(session) {
  /** Undefined while it is on its way. @type {Table | null | undefined} */
  let rematch;
  /** @type {string | null | undefined} */
  let followed;
  let watch = new AbortController();

  // An answer or a cancellation changes the rematch alone, so that is polled too.
  function follow() {
    const id = session.table.rematch_id;
    if (id === followed) return;
    watch.abort();
    [followed, rematch, watch] = [id, id ? undefined : null, new AbortController()];
    const as = `/tables/${session.table.id}`; // a link in mail is good at the rematch too
    if (id) poll(`/tables/${id}`, { signal: watch.signal, as, onData: accept, topics: [`table:${id}`] });
  }

  /** @param {Table} next */
  function accept(next) {
    rematch = next.result?.reason === "cancelled" ? null : next;
    if (next.status !== "waiting") watch.abort();
    session.redraw();
  }

  /** A link in mail is good at its table's rematch too. @param {string} id */
  function carryPass(id) {
    const pass = tablePass(session.table.id);
    if (pass) setTablePass(id, pass);
  }

  /** @param {string} id */
  function enter(id) {
    carryPass(id);
    navigate(`/t/${id}`);
  }

  const ask = async () => enter((await api.post(`/tables/${session.table.id}/rematch`)).id);

  /** @param {string} id */
  async function decline(id) {
    carryPass(id);
    accept(await api.post(`/tables/${id}/leave`));
  }

  /** @param {Look} look @returns {{words?: Child, control?: Child}} */
  function draw(look) {
    const { table } = session;
    const me = viewerId(table);
    const isMember = table.host || table.seats.some((seat) => seat.player_id === me);
    if (!isMember || rematch === undefined) return {};
    const spendsKey = table.seats.some((seat) => seat.kind === "llm" && seat.player_id === me);
    const terms = [spendsKey && "An AI model will play on your API key.", standIns(table)].filter(Boolean).join(" ");
    /** @param {string} label */
    const agree = (label) =>
      spendsKey && tablePass(table.id)
        ? linkButton("Sign in for a rematch", `/sign-in?table=${table.id}`, look)
        : button(label, ask, look);

    if (!rematch) {
      if (table.seats.some(({ kind, player_id: id }) => kind !== "engine" && kind !== "open" && !id))
        return { words: remark("There can be no rematch: a player has deleted their account.") };
      return { words: remark(standIns(table)), control: agree("Rematch") };
    }
    const { id, seats, status } = rematch;
    const mine = seats.filter((seat) => seat.player_id === me);
    const visit = button("Go to the rematch", () => enter(id));
    if (status !== "waiting") return { control: visit };
    if (mine.some((seat) => seat.reserved)) {
      const refuse = button("Decline", () => decline(id));
      return { words: notice("accent", `${askerOf(rematch)} would like a rematch. ${terms}`, agree("Accept"), refuse) };
    }
    const vacated = seats.find((seat, index) => seat.name === null && table.seats[index].player_id === me);
    if (mine.length || !vacated) return { words: remark(answers(table, rematch)), control: visit };
    const why = vacated.declined ? "You declined the rematch." : "You have no seat in the rematch.";
    return { words: remark(`${why} ${terms}`), control: agree("Play after all") };
  }

  session.signal.addEventListener("abort", () => watch.abort());
  session.subscribe(follow);
  follow();
  const owners = () => session.table.seats.map((seat) => seat.player_id);
  return { draw, facts: () => [owners(), rematch === undefined, rematch?.id, rematch?.status, rematch?.seats] };
}

/** @param {Table} rematch */
function askerOf(rematch) {
  const seat = rematch.seats.findIndex(({ kind }) => kind === "player");
  return seat < 0 ? "The host" : nameOf(rematch, seat);
}

/** Who has declined, and who has yet to answer. @param {Table} table @param {Table} rematch */
function answers(table, rematch) {
  /** @param {"declined" | "reserved"} state */
  const names = (state) => listOf(rematch.seats.flatMap((seat, index) => (seat[state] ? nameOf(table, index) : [])));
  const [declined, silent] = [names("declined"), names("reserved")];
  return `${declined && `${declined} declined the rematch.`} ${silent && `The rematch waits for ${silent}.`}`.trim();
}

/** @param {Table} table */
function standIns({ seats }) {
  const models = new Set(seats.flatMap(({ kind, llm }) => (kind === "engine" && llm?.model) || []));
  return models.size ? `In a rematch the engine plays at full strength, in place of ${listOf([...models])}.` : "";
}
