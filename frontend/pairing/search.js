// Owns the search for an opponent. It is kept in storage, so it outlives a page and a reload, and every tab shares it.

/** @import { Schemas, Table, TableSummary, Terms } from "../types.js" */
import { ApiError, api, idempotencyKey, retryLater } from "../lib/api.js";
import { h, sleep } from "../lib/dom.js";
import { ensurePlayer } from "../lib/guest.js";
import { identity } from "../lib/identity.js";
import { listen, whenLive } from "../lib/live.js";
import { poll } from "../lib/poll.js";
import { sound } from "../lib/preferences.js";
import { navigate } from "../lib/router.js";
import { load, save, watch } from "../lib/storage.js";
import { clockName, isFast } from "../lib/time.js";
import { hasCompany, isContending, namesOf } from "../table/seats.js";
import { button } from "../ui/button.js";
import { createPill } from "../ui/pill.js";
import { callBack } from "../ui/shell.js";
import { spinner } from "../ui/states.js";
import { explain, toast, toastError } from "../ui/toast.js";

/**
 * @typedef {object} Search
 * @property {string} player
 * @property {string} game
 * @property {Terms} terms
 * @property {Record<string, string>} key the header that makes its request safe to repeat
 * @property {number} at when it was asked for, by this device's clock
 * @property {string} [tableId] the table that waits, once the server has answered
 * @property {string} [leaving] its last table, given up for another clock
 */

/** A request that is still unanswered by then is no longer what the player wants. */
const ASKING_MS = 120_000;
/** Lets the tab that is in sight, or that cancelled the table, act first. */
const OTHER_TAB_MS = 300;

const pill = createPill("Search for an opponent");
let following = new AbortController();
let followed = "";
/** Resolves once the latest request has been answered or has failed. */
let asking = Promise.resolve();

export function currentSearch() {
  const search = load("search", /** @type {Search | null} */ (null));
  return search && search.player === identity()?.id ? search : null;
}

/** @param {string | undefined} tableId */
const isAt = (tableId) => location.pathname === `/t/${tableId}`;

/** @param {{game: string, terms: Terms}} search @param {string} game @param {Terms} terms */
const isFor = (search, game, terms) => search.game === game && clockName(search.terms) === clockName(terms);

/** Goes to a game, or to the waiting room. A player has one search at a time. @param {string} game @param {Terms} terms */
export async function findOpponent(game, terms) {
  const from = location.href;
  const { id: player } = await ensurePlayer();
  const earlier = currentSearch();
  if (!earlier || !isFor(earlier, game, terms)) {
    if (earlier && !earlier.tableId && !(await stopSearch())) return;
    save("search", { player, game, terms, key: idempotencyKey(), at: Date.now(), leaving: earlier?.tableId });
  }
  await asking;
  const tableId = currentSearch()?.tableId;
  if (tableId && location.href === from) navigate(`/t/${tableId}`);
}

/** Takes up a search that began on another device. @param {Table} table */
export function adoptSearch({ id, game, clock, seconds_per_move }) {
  const terms = { clock, seconds_per_move };
  save("search", { player: identity()?.id, game, terms, key: {}, at: Date.now(), tableId: id });
}

/** Resolves to false if it is too late: the player is then taken to the game. */
export async function stopSearch() {
  await asking;
  const search = currentSearch();
  if (!search) return true;
  const ids = search.tableId ? [search.tableId] : await openPairings();
  for (const id of ids) if (!(await withdraw(id))) return false;
  save("search", null);
  return true;
}

/** A request whose reply was lost may have opened one. */
async function openPairings() {
  const { items } = await api.get("/me/tables?status=unfinished&limit=100");
  return items.filter(({ pairing, host, status }) => pairing && host && status === "waiting").map(({ id }) => id);
}

/**
 * The game to which the server moved the player as it cancelled their table, on finding another who waited too.
 * @param {Table} cancelled
 */
export async function movedTo(cancelled) {
  const { items } = await api.get("/me/tables?status=unfinished&limit=100");
  return items.find(
    (table) =>
      table.status === "playing" &&
      !table.host &&
      isFor({ game: cancelled.game, terms: cancelled }, table.game, table) &&
      Date.parse(table.changed_at) >= Date.parse(cancelled.changed_at),
  );
}

/** @param {string} tableId */
async function withdraw(tableId) {
  try {
    const game = await movedTo(await api.post(`/tables/${tableId}/cancel`));
    if (game) conclude(game);
    return !game;
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 409)) throw error;
    conclude(await api.get(`/tables/${tableId}`));
    return false;
  }
}

/** @param {Table | TableSummary} table which no longer waits */
function conclude(table) {
  const search = currentSearch();
  if (!search) return;
  const replace = isAt(search.tableId) || isAt(search.leaving);
  save("search", null);
  if (table.status !== "playing") return;
  navigate(`/t/${table.id}`, { replace });
  toast(`You are playing ${namesOf(table.seats.filter((_, seat) => seat !== table.you))}.`);
  sound("start", true);
  callBack("Your game has begun");
}

/** @param {Search} search @param {AbortSignal} signal */
async function ask(search, signal, failures = 0) {
  try {
    await whenLive(); // only a host who is online is paired
    if (signal.aborted || (search.leaving && !(await withdraw(search.leaving)))) return;
    const body = /** @type {Schemas["NewPairing"]} */ ({ game: search.game, ...search.terms });
    const table = await api.post("/pairings", body, { headers: search.key });
    if (!currentSearch() && table.status === "waiting") await withdraw(table.id); // another tab has stopped it
    if (signal.aborted) return;
    if (table.status === "waiting") save("search", { ...search, tableId: table.id });
    else conclude(table);
  } catch (error) {
    if (signal.aborted) return;
    const mayPass = error instanceof ApiError && error.transient && error.status !== 429;
    if (!mayPass) toastError(error);
    else if (!failures) toast(`${explain(error)} The search goes on.`);
    if (mayPass) retryLater(error, failures, () => askWhileWanted(search, signal, failures + 1), signal);
    else save("search", null);
  }
}

/** @param {Search} search @param {AbortSignal} signal */
function askWhileWanted(search, signal, failures = 0) {
  if (Date.now() - search.at < ASKING_MS) asking = ask(search, signal, failures);
  else stopSearch().catch(() => save("search", null));
}

/** @param {string} tableId @param {AbortSignal} signal */
function wait(tableId, signal) {
  /** @param {Table} table */
  async function onData(table) {
    if (table.status === "waiting") return;
    if (document.hidden || table.status !== "playing") await sleep(OTHER_TAB_MS);
    const game = table.result?.reason === "cancelled" && (await movedTo(table).catch(() => null));
    if (!signal.aborted) conclude(game || table);
  }
  const onError = () => save("search", null);
  poll(`/tables/${tableId}`, { signal, onData, onError, wakes: (hint) => hint.table_id === tableId });
  stopForAnotherGame(tableId, signal);
}

/** Nobody is pulled out of one fast game into another. @param {string} tableId @param {AbortSignal} signal */
function stopForAnotherGame(tableId, signal) {
  const known = new Set([tableId]);
  /** @param {string} id */
  async function look(id) {
    const table = await api.get(`/tables/${id}`, { signal });
    if (table.status !== "waiting") known.add(id);
    if (isFast(table) && hasCompany(table) && isContending(table) && (await stopSearch()))
      toast("The search has stopped, since you are in a fast game.");
  }
  listen({ onHint: ({ table_id: id }) => id && !known.has(id) && look(id).catch(() => {}) }, signal);
}

function drawPill() {
  const search = currentSearch();
  if (!search || isAt(search.tableId) || isAt(search.leaving)) return pill.hide();
  const words = [spinner(), h("span", {}, `Looking for ${clockName(search.terms)}`)];
  pill.show(
    search.tableId ? h("a", { href: `/t/${search.tableId}` }, words) : h("p", {}, words),
    button("Stop looking", stopSearch, { kind: "quiet", icon: "close", iconOnly: true }),
  );
}

function follow() {
  const search = currentSearch();
  if (JSON.stringify(search) === followed) return;
  followed = JSON.stringify(search);
  following.abort();
  following = new AbortController();
  drawPill();
  if (search?.tableId) wait(search.tableId, following.signal);
  else if (search) askWhileWanted(search, following.signal);
}

watch("search", follow);
watch("identity", follow);
addEventListener("popstate", drawPill);
follow();
