// Who this browser plays as: its own player, and any seat that a link in mail has lent it.

/** @import { Former, Identity } from "../types.js" */
import { keysUnder, load, save, watch } from "./storage.js";
import { learnNames } from "./verbatim.js";

/** Whom the site admits, as the server wrote into the page. Only with "anyone" can there be new guests. */
export const ADMITS = /** @type {"anyone" | "spectators" | "members"} */ (
  document.documentElement.dataset.admits ?? "anyone"
);

const FORMER_KEPT = 5;
const BORROWED = "kingscourt.borrowed";

/** @returns {Identity | null} */
const stored = () => learnNames(load("identity", null));

// Another tab can change what is stored at any moment. This changes only as the page does, so that a request is never
// sent as someone who is not on show.
let shown = stored();
/** @type {(news: string) => void} */
let onChange = () => {};

/** Who this tab plays as, if anybody yet. */
export const identity = () => shown;

/** Whose session the server has ended, until someone signs in or chooses to be a new guest. @returns {Former | null} */
export const ended = () => (shown ? null : learnNames(load("ended", null)));

/** Whom this browser has played as before. A guest who was left behind keeps their token. @returns {Former[]} */
export const formerPlayers = () => load("former", []);

/** @param {Former} player */
function remember(player) {
  save("former", [player, ...formerPlayers().filter(({ id }) => id !== player.id)].slice(0, FORMER_KEPT));
}

/**
 * Signs this browser in. The caller sees to the page.
 * @param {Identity} player @param {{keepLast?: boolean}} [options] whether the last player's token is their only key
 */
export function setIdentity({ id, name, token }, { keepLast = false } = {}) {
  if (shown && shown.id !== id) remember(keepLast ? shown : { id: shown.id, name: shown.name });
  shown = { id, name, token };
  save("identity", shown);
  save("ended", null);
}

/** Notes a player's new name, if they are still the one signed in. @param {{id: string, name: string}} player */
export function noteName({ id, name }) {
  const player = stored();
  if (player?.id === id && player.name !== name) save("identity", { ...player, name });
}

/** Leaves nothing in this browser that plays as the player on show, or as anyone before them. */
export function signOut() {
  if (catchUp() && shown) return; // someone has signed in since, in another tab
  forgetPasses();
  shown = null;
  for (const key of ["ended", "former", "identity"]) save(key, null);
}

/** Takes on what other tabs have done. Says whether that changed who is signed in. */
export function catchUp() {
  const before = shown;
  shown = stored();
  if (shown?.token === before?.token) return false;
  if (shown) onChange(`You are now ${shown.name}, as in another tab.`);
  else onChange(ended() ? "" : `${before?.name} signed out in another tab.`);
  return true;
}

/** @param {string} token which the server has refused */
function endSession(token) {
  if (catchUp() || shown?.token !== token) return;
  const player = { id: shown.id, name: shown.name };
  shown = null;
  remember(player);
  save("ended", player);
  save("identity", null);
  onChange("");
}

/**
 * Follows every change that this tab did not ask for.
 * @param {(news: string) => void} listener must replace all that shows the last player
 */
export function followIdentity(listener) {
  onChange = listener;
  watch("identity", catchUp);
  for (const type of ["focus", "pageshow"]) addEventListener(type, catchUp); // a frozen tab hears of no change
  addEventListener("popstate", handBack);
  handBack();
}

/** The token that a link in mail gave for this table, in use or not. @param {string} id @returns {string | null} */
export const heldPass = (id) => load(`pass.${id}`, null);

/** @param {string} token */
export const holderOf = (token) => token.split(".")[0];

/** The id of the player for whom this tab has set the browser's own aside. It outlasts a reload. */
let borrowed = "";
try {
  borrowed = sessionStorage.getItem(BORROWED) ?? "";
} catch {}

/** @param {string} id */
function borrow(id) {
  borrowed = id;
  try {
    sessionStorage.setItem(BORROWED, id);
  } catch {} // without storage it ends with the page
}

function handBack() {
  const pass = heldPass(location.pathname.match(/^\/t\/([^/]+)/)?.[1] ?? "");
  if (!pass || holderOf(pass) !== borrowed) borrow("");
}

/** The pass in use. Beside a player of the browser's own it lasts until the table is left. @param {string} id */
export function tablePass(id) {
  const pass = heldPass(id);
  return pass && (!shown || (holderOf(pass) === borrowed && borrowed !== shown.id)) ? pass : null;
}

/** Starts to use a pass, or with null forgets it, at rematches too. @param {string} id @param {string | null} token */
export function setTablePass(id, token) {
  const last = heldPass(id);
  if (token) {
    borrow(holderOf(token));
    save(`pass.${id}`, token);
  } else for (const key of keysUnder("pass.")) if (load(key, null) === last) save(key, null);
}

export function forgetPasses() {
  for (const key of keysUnder("pass.")) save(key, null);
}

/** The token to send to an API path, and how to forget it once it is refused. @param {string} path */
export function credentials(path) {
  const id = path.match(/^\/tables\/([^/?]+)/)?.[1];
  const pass = id && tablePass(id);
  const token = pass || shown?.token;
  function forget() {
    if (!pass) return token && endSession(token);
    if (heldPass(id) !== pass) return;
    remember({ id: holderOf(pass) });
    setTablePass(id, null);
    onChange("The link in that mail no longer works.");
  }
  return { token, forget };
}
