import { QueryClient, QueryObserver } from "@tanstack/preact-query";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { type Freshness, Refetcher } from "./refetcher";
import { ApiError } from "./request";
import type { Listener, SocketMessage } from "./socket";

const LOBBY = { topics: ["lobby"] };
const wait = (seconds: number) => vi.advanceTimersByTimeAsync(1000 * seconds);

function setUp({ isLive = true } = {}) {
  const client = new QueryClient({ defaultOptions: { queries: { retry: false, networkMode: "always" } } });
  const listeners = new Set<Listener>();
  const world = { isHidden: false, answer: async (): Promise<unknown> => "same" };
  const listen = (listener: Listener) => listeners.add(listener) && (() => void listeners.delete(listener));
  const refetcher = new Refetcher(client, { listen, hears: () => isLive }, () => world.isHidden);

  async function show(freshness: Freshness) {
    const queryFn = vi.fn(() => world.answer());
    const observer = new QueryObserver(client, { queryKey: [Math.random()], queryFn, meta: { freshness } });
    const hide = observer.subscribe(() => {});
    await wait(0);
    return { refetches: () => queryFn.mock.calls.length - 1, hide, query: observer.getCurrentQuery() as never };
  }

  function say(message: SocketMessage) {
    for (const listener of listeners) listener.onMessage(message);
  }

  return { world, refetcher, show, say };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("a flood of messages costs one request a second, and other topics cost none", async () => {
  const { show, say } = setUp();
  const [lobby, table] = [await show(LOBBY), await show({ topics: ["table:1"] })];
  for (let tenth = 0; tenth < 30; tenth++) {
    say({ type: "lobby" });
    await wait(0.1);
  }
  await wait(5);
  expect([lobby.refetches(), table.refetches()]).toEqual([3, 0]);
});

test("a message with the ETag that is held already costs nothing", async () => {
  const { refetcher, show, say } = setUp();
  const { query, refetches } = await show(LOBBY);
  refetcher.etags.set(query, 'W/"a"');
  say({ type: "lobby", etag: '"a"' });
  await wait(5);
  expect(refetches()).toBe(0);
});

test("a message that comes during a request causes another", async () => {
  const { world, show, say } = setUp();
  const { refetches } = await show({ ...LOBBY, gapMs: 0 });
  world.answer = () => new Promise((resolve) => setTimeout(resolve, 500, "late"));
  say({ type: "lobby" });
  await wait(0.2);
  say({ type: "lobby" });
  await wait(5);
  expect(refetches()).toBe(2);
});

test("a message waits for the reply to a write, but only so long", async () => {
  const { refetcher, show, say } = setUp();
  const { query, refetches } = await show({ ...LOBBY, gapMs: 0 });
  refetcher.during(query, 2000, () => new Promise(() => {}));
  say({ type: "lobby" });
  await wait(1.9);
  expect(refetches()).toBe(0);
  await wait(0.2);
  expect(refetches()).toBe(1);
});

test("with a socket the whole tab checks once a minute, but an urgent query waits for no other", async () => {
  const { show } = setUp();
  const [first, second, urgent] = [
    await show(LOBBY),
    await show(LOBBY),
    await show({ ...LOBBY, isUrgent: () => true }),
  ];
  urgent.hide();
  await wait(601);
  expect(first.refetches() + second.refetches()).toBe(10);
  const again = await show({ ...LOBBY, isUrgent: () => true });
  await wait(601);
  expect([urgent.refetches(), again.refetches()]).toEqual([0, 10]);
});

test("with no socket, polling slows while nothing changes, and is prompt again on waking", async () => {
  const { refetcher, show } = setUp({ isLive: false });
  const { refetches } = await show(LOBBY);
  await wait(10);
  expect(refetches()).toBe(10);
  await wait(1200);
  const before = refetches();
  await wait(300);
  expect(refetches() - before).toBe(10);
  refetcher.wake();
  await wait(3);
  expect(refetches() - before).toBe(14);
});

test("a hidden tab polls only what is urgent, and catches up when it is shown", async () => {
  const { world, refetcher, show } = setUp({ isLive: false });
  const [slow, fast] = [await show(LOBBY), await show({ ...LOBBY, isUrgent: () => true })];
  world.isHidden = true;
  await wait(100);
  expect([slow.refetches(), fast.refetches()]).toEqual([0, 100]);
  world.isHidden = false;
  refetcher.wake();
  expect(slow.refetches()).toBe(1);
});

test("what no message tells of is checked every minute", async () => {
  const { refetches } = await setUp().show({});
  await wait(181);
  expect(refetches()).toBe(3);
});

test("an outage is owned up to and ridden out, at the pace that the server asks for", async () => {
  const { world, refetcher, show } = setUp();
  const { refetches } = await show(LOBBY);
  world.answer = () => Promise.reject(new ApiError(503, "unavailable", "Busy.", 10));
  refetcher.wake();
  await wait(25);
  expect([refetches(), refetcher.trouble.value]).toEqual([3, "busy"]);
  world.answer = async () => "back";
  await wait(10);
  expect(refetcher.trouble.value).toBeUndefined();
});

test("once one query recovers from an outage, the slower ones do not keep the page in trouble", async () => {
  const { world, refetcher, show } = setUp();
  await show(LOBBY);
  await show({ ...LOBBY, pollMs: 60_000 });
  world.answer = () => Promise.reject(new ApiError(0, "offline", "No connection."));
  refetcher.wake();
  await wait(5);
  world.answer = async () => "back";
  await wait(3);
  expect(refetcher.trouble.value).toBeUndefined();
});

test("a refusal is not asked again", async () => {
  const { world, show } = setUp({ isLive: false });
  world.answer = () => Promise.reject(new ApiError(404, "not_found", "No."));
  const { refetches } = await show(LOBBY);
  await wait(600);
  expect(refetches()).toBe(0);
});

test("a request that hangs is owned up to and made again", async () => {
  const { world, refetcher, show } = setUp();
  const { refetches } = await show(LOBBY);
  world.answer = () => new Promise(() => {});
  refetcher.wake();
  await wait(5);
  expect([refetches(), refetcher.trouble.value]).toEqual([2, "silent"]);
});

test("a late or unknown message costs nothing", async () => {
  const { show, say } = setUp();
  const isAffectedBy = ({ type, turn = 0 }: SocketMessage) => type === "table" && turn >= 5;
  const { refetches } = await show({ topics: ["table:1"], isAffectedBy });
  for (const message of [{ type: "table", turn: 4 }, { type: "novelty" }]) say(message);
  await wait(5);
  expect(refetches()).toBe(0);
  say({ type: "table", turn: 5 });
  await wait(0);
  expect(refetches()).toBe(1);
});

test("what a lost message told of is found within a minute", async () => {
  const { refetches } = await setUp().show(LOBBY);
  await wait(59);
  expect(refetches()).toBe(0);
  await wait(2);
  expect(refetches()).toBe(1);
});

test("an urgent query is checked every minute, however many others are on show", async () => {
  const { show } = setUp();
  const [, urgent] = [await show(LOBBY), await show({ ...LOBBY, isUrgent: () => true }), await show(LOBBY)];
  await wait(721);
  expect(urgent.refetches()).toBe(12);
});

test.each(["following", "closed"])("a query is fetched when the socket says %s", async (type) => {
  const { show, say } = setUp();
  const { refetches } = await show(LOBBY);
  await wait(10);
  say({ type });
  await wait(0);
  expect(refetches()).toBe(1);
});

test("a hidden tab still fetches what a message tells of", async () => {
  const { world, show, say } = setUp();
  const { refetches } = await show(LOBBY);
  world.isHidden = true;
  await wait(300);
  expect(refetches()).toBe(0);
  say({ type: "lobby" });
  await wait(0);
  expect(refetches()).toBe(1);
});

test("a query that goes off show just as a message comes is not fetched", async () => {
  const { show, say } = setUp();
  const { hide, refetches } = await show({ ...LOBBY, gapMs: 0 });
  say({ type: "lobby" });
  hide();
  await wait(5);
  expect(refetches()).toBe(0);
});
