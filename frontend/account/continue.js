// A link in mail, opened in a browser that does not know its player.

/** @import { Child, Seat, Table } from "../types.js" */
import { GAMES } from "../games/index.js";
import { ApiError, api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { identity, setTablePass } from "../lib/identity.js";
import { reloadPage, setQuery } from "../lib/router.js";
import { namesOf } from "../table/seats.js";
import { button, linkButton } from "../ui/button.js";
import { form } from "../ui/form.js";
import { setTitle } from "../ui/shell.js";

/** The seat of a pass's player, whose id starts the pass. @param {Table} table @param {string} pass */
function seatOf(table, pass) {
  const theirs = table.seats.filter((seat) => seat.player_id === pass.split("-")[0]);
  return theirs.find(({ kind }) => kind !== "llm") ?? theirs.at(0);
}

function enter() {
  setQuery({ pass: null });
  return reloadPage();
}

/**
 * The question to ask first, or null if the table can be shown as it is.
 * @param {Table} table @param {string} pass
 */
export function continueAs(table, pass) {
  const seat = seatOf(table, pass);
  const known = table.you === null ? table.invited : table.seats[table.you].player_id === seat?.player_id;
  if (!seat || known) {
    setQuery({ pass: null });
    return null;
  }

  function decline() {
    setTablePass(table.id, null);
    return enter();
  }

  async function proceed() {
    try {
      setTablePass(table.id, (await api.post(`/tables/${table.id}/sessions`, { pass })).token);
      await enter();
    } catch (error) {
      if (!(error instanceof ApiError) || error.transient) throw error;
      const signIn = linkButton("Sign in", `/sign-in?table=${table.id}`, { kind: "primary" });
      fill(card, h("p", { role: "alert" }, error.message), signIn, button("Just watch", enter));
    }
  }

  const me = identity();
  const otherWay = button(me && table.you !== null ? `Stay as ${me.name}` : "Just watch", decline, { kind: "quiet" });
  const { page, card } = question(table, seat, proceed, otherWay);
  return page;
}

/**
 * The same question on a members-only site, where even a look at the table needs the token that the pass gives.
 * The browser keeps that token only once the player has agreed.
 * @param {string} id @param {string} pass
 */
export async function continueAsMember(id, pass) {
  try {
    const { token, name } = await api.post(`/tables/${id}/sessions`, { pass });
    const table = await api.get(`/tables/${id}`, { as: "", headers: { Authorization: `Bearer ${token}` } });
    const proceed = () => {
      setTablePass(id, token);
      return enter();
    };
    const signIn = linkButton("Sign in", `/sign-in?table=${id}`, { kind: "quiet" });
    return question(table, seatOf(table, pass) ?? { kind: "player", name }, proceed, signIn).page;
  } catch (error) {
    if (!(error instanceof ApiError) || error.transient) throw error;
    setQuery({ pass: null });
    return (await import("./members-only.js")).membersOnly(error.message);
  }
}

/** @param {Table} table @param {Pick<Seat, "kind" | "name">} seat @param {() => Promise<void>} proceed @param {Child} otherWay */
function question(table, seat, proceed, otherWay) {
  const others = namesOf(table.seats.filter((other) => other !== seat));
  const me = identity();
  const own = me && ` Once you leave the table, the browser is ${me.name}’s again.`;
  const label = seat.kind === "llm" ? "Continue" : `Continue as ${seat.name}`;
  const card = h(
    "div",
    { class: "card stack" },
    form(
      { class: "stack" },
      proceed,
      button(label, null, { kind: "primary" }),
      h(
        "p",
        { class: "muted" },
        "This lets you play at this table and its rematches in this browser, and nothing more.",
        own,
      ),
      otherWay,
    ),
  );
  setTitle(label);
  const heading = h("h1", {}, GAMES[table.game].name, others && [" with ", h("bdi", {}, others)]);
  return { page: h("div", { class: "narrow stack" }, heading, card), card };
}
