// Help from the engine, the ways to end a game, and the links that lead away from it.

/** @import { GameFacts, Session, Table } from "../types.js" */
import { gameFacts } from "../games/index.js";
import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { button, linkButton } from "../ui/button.js";
import { lookUp, part } from "./part.js";
import { hasCompany, isContending } from "./seats.js";

/** @param {Table} table */
const isAgainstEngine = (table) => table.seats.every((seat, index) => index === table.you || seat.kind === "engine");

/** @param {Session} session */
export function actions(session) {
  /** The board does not wait for this. If it fails to come, the next turn asks again. @type {GameFacts | undefined} */
  let game;
  const learn = async () => {
    game = (await gameFacts())[session.table.game];
  };
  lookUp(
    session,
    (table) => table.turn,
    (table) => !game && isContending(table) && (isAgainstEngine(table) || !table.can_abandon) && learn(),
  );
  const offered = (/** @type {Table} */ table) => {
    const playing = isContending(table);
    const helped = playing && isAgainstEngine(table) && !table.tournament_id;
    return {
      hint: helped,
      takeBack: helped && game?.allows_takebacks && table.history.some(({ seat }) => seat === table.you),
      draw:
        playing &&
        !table.can_abandon &&
        game?.allows_draws &&
        (isAgainstEngine(table) || hasCompany(table)) &&
        table.draw_offer === null,
      abandon: table.can_abandon,
      resign: playing && !table.can_abandon,
    };
  };
  /** @param {string} label @param {import("../ui/icons.js").IconName} icon @param {() => unknown} action */
  const quiet = (label, icon, action) => button(label, action, { kind: "quiet", icon });
  const giveUp = (/** @type {"abandon" | "resign" | "offerDraw"} */ way) => async () =>
    (await import("./giving-up.js"))[way](session);
  const withNoMoveUnderWay = (/** @type {() => unknown} */ action) => () => session.pending || action();
  return part(session, h("div", { class: "row table-actions" }), offered, (table) => {
    const may = offered(table);
    return [
      may.hint && quiet("Hint", "bulb", withNoMoveUnderWay(session.askForHint)),
      may.takeBack &&
        quiet(
          "Take back",
          "undo",
          withNoMoveUnderWay(() => session.act("/takeback", { turn: session.table.turn })),
        ),
      may.draw && quiet("Offer a draw", "equal", giveUp("offerDraw")),
      may.abandon && quiet(session.table.you === null ? "Stop the game" : "Abandon", "close", giveUp("abandon")),
      may.resign && quiet("Resign", "flag", giveUp("resign")),
    ];
  });
}

/** @param {Session} session */
export function links(session) {
  const { id, game } = session.table;
  return h(
    "div",
    { class: "row table-actions" },
    linkButton("Rules", `/rules/${game}`, { kind: "quiet", icon: "book" }),
    button(
      "Record",
      async () => {
        const [{ showRecord }, text] = await Promise.all([import("./record.js"), api.get(`/tables/${id}/record`)]);
        showRecord(text, `${game}-${id}.txt`);
      },
      { kind: "quiet", icon: "download" },
    ),
  );
}
