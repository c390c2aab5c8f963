/** @import { Routes } from "../types.js" */
import { linkButton } from "../ui/button.js";
import { markCurrentLink, setTitle } from "../ui/shell.js";
import { emptyState, errorState, loadingState } from "../ui/states.js";
import { ApiError, retryLater } from "./api.js";
import { fill, h } from "./dom.js";
import { ADMITS, identity } from "./identity.js";

// A page that comes sooner replaces the last one with no flash of a spinner between.
const SPINNER_AFTER_MS = 200;

const main = /** @type {HTMLElement} */ (document.getElementById("page"));
/** @type {Routes} */
let routes = {};
/** @type {AbortController | undefined} */
let visit;

/** These never reach a server, its logs or a chat app's preview. */
const SECRETS = ["invite", "pass", "code", "key"];
const LONGEST_QUERY = 1500; // a longer one goes into the fragment too, since servers limit an address

/** The pages that a members-only site opens for a stranger. At a table, a link in mail may let them in. */
const FOR_STRANGERS = /^\/(about|account|api|learn|operator|review|rules|sign-in|t|unsubscribe)(\/|$)/;

// Before any other listener, so that all of them see the real path.
addEventListener("popstate", followOldLink);
followOldLink();

/** @param {Routes} table */
export function startRouter(table) {
  routes = table;
  addEventListener("popstate", reloadPage);
  addEventListener("click", followLink);
  reloadPage();
}

/** Goes to a page such as "/t/abc?move=3". @param {string} to @param {{replace?: boolean}} [options] */
export function navigate(to, { replace = false } = {}) {
  const url = spell(read(new URL(to, location.href)));
  history[replace || url === spell(read(location)) ? "replaceState" : "pushState"](null, "", url);
  queueMicrotask(() => dispatchEvent(new Event("popstate")));
}

/** Changes the address's query, and neither the page nor the history. @param {Record<string, string | null>} changes */
export function setQuery(changes) {
  const { path, query } = read(location);
  const before = String(query);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) query.delete(name);
    else query.set(name, value);
  }
  if (String(query) !== before && path === shownPath) history.replaceState(null, "", spell({ path, query }));
}

let shownPath = "";

/** A page's query is that of its address and its fragment together. @param {URL | Location} url */
function read({ pathname, search, hash }) {
  const [path, ...query] = (hash[1] === "/" ? hash.slice(1) : `${pathname}?${search.slice(1)}&${hash.slice(1)}`).split(
    "?",
  );
  return { path: `/${path.replace(/^[/\\]+|\/$|index\.html$/g, "")}`, query: new URLSearchParams(query.join("?")) };
}

/** @param {ReturnType<typeof read>} address */
function spell({ path, query }) {
  const isLong = String(query).length > LONGEST_QUERY;
  const [open, hidden] = [new URLSearchParams(), new URLSearchParams()];
  for (const [name, value] of query) (isLong || SECRETS.includes(name) ? hidden : open).append(name, value);
  return `${path}${String(open) && `?${open}`}${String(hidden) && `#${hidden}`}`;
}

/** Version 0.1.0's links are "/#/t/abc?invite=…". */
function followOldLink() {
  if (location.hash[1] === "/") history.replaceState(null, "", spell(read(location)));
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = /** @type {Element} */ (event.target).closest?.(
    "a[href^='/']:not([target], [download], [href^='/api/'])",
  );
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  navigate(/** @type {HTMLAnchorElement} */ (link).href);
}

/** Builds the current page afresh. */
export const reloadPage = () => showPage(0);

/** @param {number} failures how often it has failed to load: its error screen then stays up during the next try */
async function showPage(failures) {
  const isFirst = !visit;
  visit?.abort();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close(); // it asks about the page that is going
  visit = new AbortController();
  const { signal } = visit;
  main.inert = !failures;
  const spinner = setTimeout(() => signal.aborted || failures || fill(main, loadingState()), SPINNER_AFTER_MS);
  const content = await build(signal).catch((error) => signal.aborted || failure(error, failures + 1, signal));
  clearTimeout(spinner);
  if (signal.aborted || content === true) return;
  main.inert = false;
  fill(main, content);
  scrollTo(0, 0);
  if (!isFirst) main.focus({ preventScroll: true });
}

/** @param {AbortSignal} signal */
async function build(signal) {
  const { path, query } = read(location);
  shownPath = path;
  setTitle("");
  markCurrentLink(path);
  for (const [pattern, load] of Object.entries(routes)) {
    const match = path.match(`^${pattern.replace(/:(\w+)/g, "(?<$1>[\\w-]+)")}$`);
    if (!match) continue;
    const isStranger = ADMITS === "members" && !identity();
    if (isStranger && !FOR_STRANGERS.test(path)) return membersOnly();
    const page = await load();
    signal.throwIfAborted();
    try {
      return await page.default({ params: { ...match.groups }, query, signal });
    } catch (error) {
      if (isStranger && error instanceof ApiError && error.status === 401) return membersOnly();
      throw error;
    }
  }
  setTitle("Not found");
  const action = linkButton("Go to the front page", "/", { kind: "primary" });
  return emptyState({ heading: "h1", title: "No such page", text: "The link may be incomplete.", action });
}

const membersOnly = async () => (await import("../account/members-only.js")).membersOnly();

/** @param {unknown} error @param {number} failures @param {AbortSignal} signal */
function failure(error, failures, signal) {
  // A browser remembers that a module failed to load, so only loading the whole site again can mend that.
  const retry = error instanceof ApiError ? reloadPage : () => location.reload();
  addEventListener("online", retry, { signal });
  const screen = errorState(error, retry, "h1");
  if (error instanceof ApiError && error.transient) {
    retryLater(error, failures, () => showPage(failures), signal);
    screen.append(h("p", { class: "muted small" }, "This page keeps trying by itself."));
  }
  return screen;
}
