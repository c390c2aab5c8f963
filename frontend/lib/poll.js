/** @import { Data, Hint, Known, Poller, Polling } from "./types.js" */
import { showTrouble } from "../ui/shell.js";
import { ApiError, uncheckedRequest } from "./api.js";
import { listen } from "./live.js";

/** With no socket, the wait between polls: a twentieth of the time since anything happened, within these bounds. */
const QUICKEST_MS = 1000;
const SLOWEST_MS = 30_000;
const IDLE_SHARE = 20;
/** With one, the whole tab polls no oftener than this, in case a hint was lost. */
const QUIET_MS = 60_000;
/** A poll that takes longer, and twice as long as the last, is taken for lost and made again. */
const PATIENCE_MS = 4000;

let quietPollAt = 0;

/** What is left of `ms` that began `at`. @param {number} at @param {number} ms */
const left = (at, ms) => ms - Math.max(0, Date.now() - at);

/**
 * Keeps `onData` told of an API path until `signal` aborts, by hints or else by polling.
 * Outages are ridden out; a refusal goes to `onError` and ends it.
 * @template {string} Path @param {Known<"GET", Path>} path @param {Polling<Data<"GET", Path>>} options
 * @returns {Poller}
 */
export function poll(path, options) {
  const { signal, onData, onError, topics, wakes, isUrgent, etag: first = "" } = options;
  const { quickestMs = QUICKEST_MS, gapMs = QUICKEST_MS, quietMs = QUIET_MS } = options;
  let [etag, patienceMs, livelyAt, askedAt] = [first, PATIENCE_MS, Date.now(), Date.now()];
  let [timer, hintedAt, restMs, holdMs, writes, isRefused] = [0, 0, 0, 0, 0, false];
  /** @type {AbortController | null} */
  let flight = null;
  /** Those that no reply has answered. One with no type is a plain need to ask. @type {Partial<Hint>[]} */
  let hints = [];
  const isLive = topics || wakes ? listen({ topics, onHint }, signal) : () => false;

  /** @param {Partial<Hint>} hint */
  function isNews(hint) {
    if (!hint.type) return true;
    const id = hint.table_id ?? hint.player_id ?? hint.tournament_id;
    const isOurs = wakes ? wakes(hint) : topics?.includes(id ? `${hint.type}:${id}` : hint.type);
    return isOurs && hint.etag !== etag.replace("W/", "");
  }

  /** @param {Hint} hint */
  function onHint(hint) {
    if (hint.type === "closed") return wake();
    if (!hints.some(isNews)) hintedAt = Date.now();
    if (hint.type === "following") restMs = 0;
    else if (isNews(hint)) livelyAt = Date.now();
    hints.push(hint.type === "following" ? {} : hint);
    if (!flight) schedule();
  }

  function cancel() {
    clearTimeout(timer);
    flight?.abort();
    flight = null;
  }

  function schedule() {
    cancel();
    if (signal.aborted || isRefused) return;
    if (!writes) hints = hints.filter(isNews);
    const pace = Math.max(quickestMs, isUrgent?.() ? 0 : Math.min(SLOWEST_MS, (Date.now() - livelyAt) / IDLE_SHARE));
    if (restMs) timer = setTimeout(ask, left(askedAt, Math.max(restMs, pace)));
    else if (hints.some(isNews)) {
      const ms = Math.max(left(askedAt, gapMs), writes && left(hintedAt, holdMs));
      if (ms > 0) timer = setTimeout(ask, ms);
      else ask();
    } else timer = isLive() ? setTimeout(askQuietly, left(askedAt, quietMs)) : setTimeout(ask, left(askedAt, pace));
  }

  function askQuietly() {
    const ms = isUrgent?.() ? 0 : left(quietPollAt, QUIET_MS);
    if (ms > 0) timer = setTimeout(askQuietly, ms);
    else {
      quietPollAt = Date.now();
      ask();
    }
  }

  async function ask() {
    cancel();
    if (signal.aborted || (document.hidden && !hints.length && !isUrgent?.())) return;
    flight = new AbortController();
    const [mine, answered] = [flight.signal, [...hints]];
    [askedAt, isRefused] = [Date.now(), false];
    timer = setTimeout(askAfresh, patienceMs);
    try {
      const reply = await uncheckedRequest("GET", path, undefined, {
        signal: mine,
        as: options.as,
        headers: etag ? { "If-None-Match": etag } : {},
      });
      if (mine.aborted) return;
      patienceMs = Math.max(PATIENCE_MS, 2 * (Date.now() - askedAt));
      [flight, restMs, hints] = [null, 0, hints.filter((hint) => !answered.includes(hint))];
      showTrouble("");
      if (reply.status === 304) return;
      const fresh = reply.headers.get("ETag") ?? "";
      if (fresh !== etag) livelyAt = Date.now();
      etag = fresh;
      onData(reply.data);
    } catch (error) {
      if (mine.aborted) return;
      flight = null;
      if (!(error instanceof ApiError)) return reportError(error);
      [askedAt, restMs, isRefused] = [Date.now(), 1000 * Math.max(2, error.retryAfter), !error.transient];
      if (isRefused) onError?.(error);
      else showTrouble(error.status ? "The server is busy." : "No connection.");
    } finally {
      if (!mine.aborted && !flight) schedule();
    }
  }

  function askAfresh() {
    showTrouble("The server is not answering.");
    patienceMs *= 2;
    ask();
  }

  function wake() {
    livelyAt = Date.now();
    ask();
  }

  for (const type of ["focus", "online", "pageshow"]) addEventListener(type, wake, { signal });
  document.addEventListener("visibilitychange", wake, { signal });
  signal.addEventListener("abort", () => {
    cancel();
    showTrouble("");
  });
  if (etag) schedule();
  else ask();

  return {
    isLive,
    look() {
      hints.push({});
      if (!flight) schedule();
    },
    refresh() {
      etag = "";
      hints.push({});
      wake();
    },
    restart(tag = "") {
      [etag, restMs, isRefused, livelyAt, askedAt] = [tag, 0, false, Date.now(), Date.now()];
      if (!tag) hints.push({});
      showTrouble("");
      schedule();
    },
    during(write, ms) {
      writes++;
      holdMs = ms;
      return write.finally(() => {
        writes--;
        if (!flight) schedule();
      });
    },
  };
}
