// A table of any game. What belongs to one game comes from that game's view (see GameView in types.d.ts).

/** @import { PageContext, Session } from "../types.js" */
import { GAMES } from "../games/index.js";
import { request } from "../lib/api.js";
import { fill, h, stylesheet } from "../lib/dom.js";
import { ADMITS, formerPlayers, heldPass, identity } from "../lib/identity.js";
import { reloadPage, setQuery } from "../lib/router.js";
import { isFast } from "../lib/time.js";
import { errorState } from "../ui/states.js";
import { toast } from "../ui/toast.js";
import { actions, links } from "./actions.js";
import { nextSteps } from "./next.js";
import { notices } from "./notices.js";
import { hasCompany, nameOf, stakes } from "./seats.js";
import { openSession } from "./session.js";
import { statusCard } from "./status.js";

await stylesheet(import.meta.url);

/** @param {PageContext} context */
export default async function tablePage({ params, query, signal }) {
  const pass = query.get("pass");
  if (pass && ADMITS === "members" && !identity() && !heldPass(params.id))
    return (await import("../account/continue.js")).continueAsMember(params.id, pass);
  const reply = await request("GET", `/tables/${params.id}`, undefined, { signal });
  const table = reply.data;
  const isSearch = table.pairing && table.host && (table.status === "waiting" || table.result?.reason === "cancelled");
  const room = isSearch && (await (await import("../pairing/room.js")).pairingRoom(table, signal));
  if (room) return room;
  if (table.result?.reason === "cancelled") return (await import("./nothing-to-show.js")).cancelled(table, pass);
  if (!GAMES[table.game]) return (await import("./nothing-to-show.js")).unknownGame(table.game);
  const question = pass && (await import("../account/continue.js")).continueAs(table, pass);
  if (question) return question;
  const hasOtherSeat = heldPass(table.id) || (table.you === null && formerPlayers().length);
  const { above, beside } = hasOtherSeat ? (await import("../account/seat.js")).seatNotices(table, signal) : {};
  if (table.seats.some(({ kind }, seat) => kind !== "engine" && seat !== table.you))
    import("../ui/presence.js").catch(() => {});
  const page = h("div");
  const session = openSession(reply, signal, (error) => fill(page, errorState(error, reloadPage, "h1")));
  if (table.status === "waiting") {
    session.subscribe(() => {
      const { status, rated } = session.table;
      if (status === "playing" && table.rated && !rated) toast(stakes(session.table));
      if (status !== "waiting") reloadPage();
    });
    return fill(page, above, (await import("./waiting-room.js")).waitingRoom(session, query.get("invite")), beside);
  }
  // A guest who signs in to their opponent's account has two seats, and sees from the one to move.
  session.subscribe(() => session.table.you !== table.you && reloadPage());
  if (query.has("invite")) {
    if (table.you === null) toast("Every seat is taken, so you are watching.");
    setQuery({ invite: null });
  }
  return fill(page, above, await gameRoom(session, query, beside));
}

/** @param {Session} session @param {URLSearchParams} query @param {HTMLElement} [seatNotice] */
async function gameRoom(session, query, seatNotice) {
  const { table } = session;
  const game = GAMES[table.game];
  const hasSeatClocks = table.clock || isFast(table);
  const isOneSitting = table.clock && isFast(table); // nobody is mailed about such a game
  const [{ createView }, talk, clocks, clock, models, offer, standings] = await Promise.all([
    game.view(),
    hasCompany(table) ? import("./chat.js").then(({ chat }) => chat(session)) : null,
    hasSeatClocks ? import("./seat-clocks.js").then(({ seatClocks }) => seatClocks(session)) : null,
    table.seconds_per_move && !hasSeatClocks ? import("./clock.js").then(({ clock }) => clock(session)) : null,
    table.seats.some(({ llm }) => llm) ? import("../llm/status.js").then(({ llmStatus }) => llmStatus(session)) : null,
    hasCompany(table) && !isOneSitting
      ? import("../account/offer.js").then(({ turnOffer }) => turnOffer(session))
      : null,
    table.tournament_id && import("../tournaments/at-table.js").then(({ tournamentLink }) => tournamentLink(session)),
  ]);
  const view = await createView(session, query, clocks?.seats ?? []);
  session.signal.throwIfAborted();
  session.subscribe(() => view.update());
  view.update();
  const status = statusCard(session, view, clock ?? clocks?.own, [
    notices(session),
    models,
    nextSteps(session),
    talk?.lead,
  ]);
  const mark = h("p", { class: "table-stakes muted small" }, stakes(table));
  const side = [actions(session), mark, seatNotice, standings, offer, view.panel, talk?.element, links(session)];
  const names = table.seats.map((_, seat) => nameOf(table, seat));
  return h(
    "div",
    { class: "play table", "data-game": table.game },
    h("h1", { class: "visually-hidden" }, `${game.name}: ${names.join(" against ")}`),
    h("div", { class: "play-stage" }, view.stage),
    h("div", { class: "play-lead" }, status),
    h("div", { class: "play-side" }, side),
  );
}
