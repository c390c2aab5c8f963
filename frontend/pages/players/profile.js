/** @import { PageContext, Schemas, TableSummary } from "../../types.js" */
import { gameName } from "../../games/index.js";
import { api } from "../../lib/api.js";
import { momentOf } from "../../lib/dates.js";
import { h, refill } from "../../lib/dom.js";
import { identity } from "../../lib/identity.js";
import { clockName, secondsGiven } from "../../lib/time.js";
import { signed } from "../../lib/words.js";
import { namesOf } from "../../table/seats.js";
import { button, linkButton } from "../../ui/button.js";
import { confirmDialog } from "../../ui/dialog.js";
import { setTitle } from "../../ui/shell.js";
import { emptyState } from "../../ui/states.js";
import { toast } from "../../ui/toast.js";
import { badge, fillByPages } from "./parts.js";
import { standing } from "./standing.js";

/** @typedef {Schemas["Profile"]} Profile */

const PAGE_LENGTH = 20;
const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });
const MONTH = new Intl.DateTimeFormat("en-GB", { month: "long", year: "numeric" });

/** @param {PageContext} context */
export default async function profile({ params, signal }) {
  const player = await api.get(`/players/${params.id}`, { signal });
  const placed = import("../../tournaments/podiums.js")
    .then(({ podiums }) => podiums(player.id, signal))
    .catch(() => null);
  const games = h("ul", { class: "card list" });
  const draw = (/** @type {TableSummary} */ table) => pastGame(table, player.id);
  const isMe = player.id === identity()?.id;
  // Only the player's own list has the games that were abandoned, and those of their computers.
  const more = isMe
    ? await fillByPages(games, `/me/tables?status=finished&limit=${PAGE_LENGTH}`, draw, signal)
    : await fillByPages(games, `/players/${player.id}/tables?limit=${PAGE_LENGTH}`, draw, signal);
  const none = emptyState({
    heading: "h3",
    icon: "flag",
    title: "None yet",
    text: isMe
      ? "A game appears here when it ends."
      : "Public games appear here when they end, and so do games with you.",
  });
  setTitle(player.name);
  return h(
    "div",
    { class: "players-page stack" },
    h(
      "header",
      {},
      h(
        "div",
        { class: "row" },
        h("h1", {}, h("bdi", {}, player.name)),
        player.bot && badge("Bot", "gold"),
        player.banned && badge("Banned", "danger"),
        player.online && badge("Online", "accent"),
        player.holiday_until && badge(`On holiday until ${momentOf(player.holiday_until)}`, "gold"),
      ),
      h(
        "p",
        { class: "muted" },
        `${player.bot ? "A program, here" : "Here"} since ${MONTH.format(new Date(player.created_at))}`,
      ),
    ),
    isMe
      ? h("div", { class: "row" }, linkButton("Edit your account", "/account", { icon: "settings" }))
      : !player.banned && actions(player),
    await standing(player, isMe, signal),
    await placed,
    h("h2", {}, "Past games"),
    more ? [games, more] : h("div", { class: "card" }, none),
  );
}

/** @param {Profile} player */
function actions({ id, name, blocked }) {
  const element = h("div", { class: "row", tabindex: -1 });
  const challenge = `/new?player=${id}`;

  async function block() {
    const text =
      "They will not be able to challenge you or join your tables, and their invitations are declined. Games under way go on.";
    if (!(await confirmDialog({ title: `Block ${name}?`, text, action: "Block" }))) return;
    await api.put(`/me/blocks/${id}`);
    show(true);
    toast(`${name} is blocked.`);
  }

  async function unblock() {
    await api.delete(`/me/blocks/${id}`);
    show(false);
    toast(`${name} is no longer blocked.`);
  }

  const report = async () => (await import("../../moderation/report.js")).openReport([{ id, name }]);

  /** @param {boolean} isBlocked */
  function show(isBlocked) {
    refill(element, isBlocked, () => [
      isBlocked
        ? [h("p", { class: "notice grow" }, "You have blocked this player."), button("Unblock", unblock)]
        : [
            linkButton("Challenge", challenge, { kind: "primary" }),
            identity() && button("Block", block, { kind: "quiet" }),
          ],
      button("Report", report, { kind: "quiet" }),
    ]);
  }

  show(blocked);
  return element;
}

/** A word and its tone. @param {TableSummary} table @param {number} seat which is -1 for a host who only watched */
function verdict({ result }, seat) {
  if (result?.reason === "abandoned") return ["Abandoned", "long"];
  if (seat < 0) return ["Hosted", ""];
  if (!result?.winners.length) return ["Draw", ""];
  return result.winners.includes(seat) ? ["Won", "accent"] : ["Lost", "danger"];
}

/** @param {TableSummary} table @param {string} playerId */
function pastGame(table, playerId) {
  const seat = table.seats.findIndex((each) => each.kind === "player" && each.player_id === playerId);
  const [result, tone] = verdict(table, seat);
  const others = table.seats.filter((_, index) => index !== seat);
  const facts = [gameName(table.game), secondsGiven(table) && clockName(table), DAY.format(new Date(table.changed_at))];
  const change = table.seats[seat]?.rating_change ?? null;
  return h(
    "li",
    {},
    h(
      "a",
      { class: "row entry", href: `/t/${table.id}` },
      badge(result, `result ${tone}`),
      h(
        "div",
        { class: "grow" },
        h("p", { class: "who" }, seat >= 0 && h("small", {}, "against "), h("bdi", {}, namesOf(others))),
        h("p", { class: "muted small" }, facts.filter(Boolean).join(" · ")),
      ),
      change !== null && h("span", { class: "who", title: "Change of rating" }, signed(change)),
    ),
  );
}
