// A tournament's page. With `?projector` it fills a room's screen, and shows nothing that is the viewer's own.

/** @import { PageContext } from "../types.js" */
/** @import { Followed, Tournament } from "./types.js" */
import { api } from "../lib/api.js";
import { fill, h, stylesheet } from "../lib/dom.js";
import { duration, secondsGiven, secondsUntil } from "../lib/time.js";
import { plural } from "../lib/words.js";
import { button, linkButton } from "../ui/button.js";
import { setTitle } from "../ui/shell.js";
import { boards } from "./boards.js";
import { crossTable } from "./cross-table.js";
import { entryCard } from "./entry.js";
import { escort } from "./escort.js";
import { follow } from "./follow.js";
import { invitation, poster } from "./invitation.js";
import { podium } from "./podium.js";
import { standings } from "./standings.js";
import { stage, termsOf } from "./words.js";

await stylesheet(import.meta.url);

const DAY = 86_400;
const CAUSES = {
  organiser: "The organiser cancelled this tournament.",
  organiser_gone: "This tournament was cancelled, because its organiser has left the site.",
  never_started: "This tournament was cancelled, because it was never started.",
  too_few_players: "This tournament ended early, because it had fewer than two players.",
  no_pairing: "This tournament ended early, because those who were left had all met.",
};

/** @param {PageContext} context */
export default async function tournamentPage({ params, query, signal }) {
  const followed = await follow(params.id, signal);
  const { part } = followed;
  const isProjected = query.has("projector");
  const [round, desk] = await Promise.all([
    boards(followed),
    followed.now.organiser && !isProjected && import("./organiser.js").then(({ desk }) => desk(followed)),
  ]);
  followed.subscribe(() => setTitle(followed.now.name));
  if (!isProjected) escort(followed);
  const cards = isProjected
    ? [poster(followed)]
    : [entryCard(followed, query.get("invite")), desk, invitation(followed)];
  const own = followed.now.status === "waiting" ? cards.reverse() : cards; // an organiser's first job is to invite
  return h(
    "div",
    { class: `tournament stack${isProjected ? " projector" : ""}` },
    h(
      "header",
      { class: "row" },
      part(h("div", { class: "stack grow" }), (now) => [now.name, termsOf(now), now.organiser_name], heading),
      progress(followed),
    ),
    part(
      h("p", { class: "notice" }),
      (now) => now.cut_short,
      ({ cut_short: cause }) => cause && CAUSES[cause],
    ),
    part(
      h("p", { class: "notice gold tournament-notice", role: "status" }),
      (now) => now.notice,
      ({ notice }) => notice && [h("b", {}, "Notice: "), h("bdi", {}, notice)],
    ),
    podium(followed),
    h("div", { class: "tournament-own" }, own),
    h("div", { class: "tournament-play" }, standings(followed), round),
    crossTable(followed),
    part(
      h("div", { class: "row" }),
      (now) => now.round > 0,
      (now) =>
        isProjected ? linkButton("Leave the projector view", `/tournaments/${now.id}`, QUIET) : links(followed),
    ),
  );
}

const QUIET = /** @type {const} */ ({ kind: "quiet" });

/** @param {Tournament} now */
function heading(now) {
  const holidays = secondsGiven(now) >= DAY && (now.holidays ? "Holidays allowed" : "No holidays");
  const terms = [...termsOf(now), now.all_at_once && "All games at once", holidays];
  return [
    h("h1", {}, h("bdi", {}, now.name)),
    h(
      "p",
      { class: "row" },
      terms.map((term) => term && h("span", { class: "badge" }, term)),
      h("small", { class: "muted" }, "Organised by ", h("bdi", { translate: "no" }, now.organiser_name)),
    ),
  ];
}

/** How far it has come, and what it waits for. @param {Followed} followed */
function progress(followed) {
  const [title, detail] = [h("b", { role: "status" }), h("span", { class: "muted" })];
  const draw = () => {
    if (title.textContent !== stage(followed.now)) fill(title, stage(followed.now));
    detail.textContent = waitingFor(followed.now);
  };
  const timer = setInterval(draw, 1000);
  followed.signal.addEventListener("abort", () => clearInterval(timer));
  followed.subscribe(draw);
  return h("p", { class: "tournament-stage" }, title, detail);
}

/** @param {Tournament} now */
function waitingFor({ status, players, schedule, paused, starts_at: start, next_round_at: next }) {
  const soon = (/** @type {string} */ time) =>
    secondsUntil(time) > 1 ? `in ${duration(secondsUntil(time))}` : "in a moment";
  if (status === "waiting" && start) return `That is ${soon(start)}`;
  if (status !== "playing") return plural(players, "player");
  const left = schedule.flatMap(({ games }) => games).filter(({ points }) => !points).length;
  if (left) return `${plural(left, "game")} to finish${paused ? ", then a pause" : ""}`;
  if (paused) return "Paused by the organiser";
  return next ? `The next round starts ${soon(next)}` : "";
}

/** @param {Followed} followed */
function links(followed) {
  const { id, game, round, organiser } = followed.now;
  const download = /** @type {const} */ ({ ...QUIET, icon: "download" });
  return [
    !organiser && linkButton("Projector view", `/tournaments/${id}?projector`, QUIET),
    linkButton("Rules", `/rules/${game}`, { ...QUIET, icon: "book" }),
    round > 0 && [
      button("Standings as CSV", () => saveStandings(id), download),
      button("All games", () => saveRecords(followed.now), download),
    ],
  ];
}

/** Round by round, since one reply holds only so many. @param {Tournament} now */
async function saveRecords({ id, schedule }) {
  const rounds = [];
  for (const index of schedule.keys()) rounds.push(await api.get(`/tournaments/${id}/records?round=${index + 1}`));
  saveFile(`tournament-${id}.txt`, rounds.filter(Boolean).join("\n"), "text/plain");
}

/** A plain link would send no token. Reading the reply drops its byte order mark, which Excel needs. @param {string} id */
async function saveStandings(id) {
  saveFile("standings.csv", `\uFEFF${await api.get(`/tournaments/${id}/standings.csv`)}`, "text/csv");
}

/** @param {string} name @param {string} text @param {string} type */
function saveFile(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
