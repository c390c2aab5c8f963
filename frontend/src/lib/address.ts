// The page's address. Its query is that of the URL and of the fragment together, so that secrets reach no server.

import { signal } from "@preact/signals";

/** These go in the fragment, which no server, log or chat app's preview sees. */
const SECRETS = ["invite", "pass", "code", "key"];
const LONGEST_QUERY = 1500; // a longer one goes in the fragment too, since servers limit an address
/**
 * Safari throws at the 101st change of address in 10 s, which stepping through a game reaches.
 * So after this many, the address bar changes only once each `SLOW_GAP_MS`.
 */
const QUICK_CHANGES = 50;
const SLOW_GAP_MS = 400;
const CHANGES_WINDOW_MS = 10_000;

export interface Address {
  path: string;
  query: URLSearchParams;
}

/** Also reads "/#/t/ID?pass=…", the form that links in mail have. */
export function parseAddress({ pathname, search, hash }: Pick<URL, "pathname" | "search" | "hash">): Address {
  const whole = hash[1] === "/" ? hash.slice(1) : `${pathname}?${search.slice(1)}&${hash.slice(1)}`;
  const [path, ...query] = whole.split("?");
  return { path: `/${path.replace(/^[/\\]+|\/$|index\.html$/g, "")}`, query: new URLSearchParams(query.join("?")) };
}

function formatAddress({ path, query }: Address) {
  const isLong = String(query).length > LONGEST_QUERY;
  const [open, hidden] = [new URLSearchParams(), new URLSearchParams()];
  for (const [name, value] of query) (isLong || SECRETS.includes(name) ? hidden : open).append(name, value);
  return `${path}${String(open) && `?${open}`}${String(hidden) && `#${hidden}`}`;
}

/** A link to a page, with any secret or overlong query moved to the fragment: `hrefOf("/t/ID?invite=…")`. */
export const hrefOf = (to: string) => formatAddress(parseAddress(new URL(to, "http://site")));

/** The address as it is now. `visit` counts navigations, so it stays the same through `setQuery`. */
export const address = signal({ path: "/", query: new URLSearchParams(), visit: 0 });

/** Goes to a page such as "/t/abc?move=3". */
export function navigate(to: string, { replace = false } = {}) {
  const href = hrefOf(to);
  history[replace || href === formatAddress(address.peek()) ? "replaceState" : "pushState"](null, "", href);
  dispatchEvent(new Event("popstate"));
}

/** Changes the address's query, and neither the page nor the history. Null removes a name. */
export function setQuery(changes: Record<string, string | null>) {
  const before = address.peek();
  const query = new URLSearchParams(before.query);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) query.delete(name);
    else query.set(name, value);
  }
  if (String(query) === String(before.query)) return;
  address.value = { ...before, query };
  showAddress();
}

let changedAt: number[] = [];
let later: ReturnType<typeof setTimeout> | undefined;

function showAddress() {
  clearTimeout(later);
  const now = Date.now();
  changedAt = changedAt.filter((time) => time <= now && time > now - CHANGES_WINDOW_MS);
  const waitMs = changedAt.length < QUICK_CHANGES ? 0 : changedAt[changedAt.length - 1] + SLOW_GAP_MS - now;
  if (waitMs > 0) later = setTimeout(showAddress, waitMs);
  else {
    changedAt.push(now);
    history.replaceState(null, "", formatAddress(address.peek()));
  }
}

/** Takes the address from the browser, after any navigation. */
export function readAddress() {
  clearTimeout(later);
  const now = parseAddress(location);
  const href = formatAddress(now);
  const isInPageLink = location.hash && !location.hash.includes("=") && location.hash[1] !== "/";
  if (!isInPageLink && href !== location.href.slice(location.origin.length)) history.replaceState(null, "", href);
  address.value = { ...now, visit: address.peek().visit + 1 };
}

/** The full link to a page of this site, for sharing. */
export const siteLink = (to: string) => location.origin + hrefOf(to);
