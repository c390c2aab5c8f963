import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { ApiError } from "@/server/request";
import type { Table } from "@/server/types";
import type { UnsentMove } from "./fate";
import { Outbox } from "./outbox";

const [MOVE, OTHER] = ["b4-c4", "c1xc3"];
const ANOTHER_STANDS = "Another had been made for that turn, and it stands";
const wait = (seconds: number) => vi.advanceTimersByTimeAsync(1000 * seconds);

type Way = "pass" | "fail" | "hang" | "lose the reply" | ApiError;

/** A server with one table, and a browser whose tabs share their storage. The viewer has seat 0. */
function setUp(game = "kings-court") {
  const table = { game, turn: 0, you: 0, history: [], legal_moves: [MOVE, OTHER], result: null, state: {} };
  const world = {
    table: table as unknown as Table,
    stored: null as UnsentMove | null,
    moves: "pass" as Way,
    reads: "pass" as Way,
    posted: [] as string[],
    played: [] as string[],
    gets: 0,
    underWay: 0,
  };
  const tabs: Outbox[] = [];
  const change = (changes: object) => Object.assign(world, { table: { ...world.table, ...changes } });

  /** Court's picks stay out of the history until every seat has made one. */
  function play(move: string) {
    if (world.played.length && world.played[0] !== move) throw new ApiError(409, "stale_turn", "Too late.");
    if (!world.table.legal_moves.includes(move.toLowerCase())) throw new ApiError(422, "illegal_move", "Illegal.");
    world.played = [move];
    const entry = { turn: 0, seat: 0, move: move.toLowerCase() };
    change(game === "court" ? { state: { picked: move } } : { turn: 1, history: [entry] });
  }

  async function carry(way: Way, signal: AbortSignal, arrive: () => void) {
    world.underWay++;
    try {
      await new Promise((resolve, reject) => {
        if (way !== "hang") setTimeout(resolve, 10);
        signal.addEventListener("abort", () => reject(signal.reason));
      });
      if (way instanceof ApiError) throw way;
      if (way !== "fail") arrive();
      if (way !== "pass") throw new ApiError(0, "offline", "No connection.");
    } finally {
      world.underWay--;
    }
  }

  function openTab({ atTable = true } = {}) {
    const toasts: string[] = [];
    const outbox: Outbox = new Outbox(0, {
      load: () => world.stored,
      save(move) {
        world.stored = structuredClone(move);
        for (const tab of tabs) if (tab !== outbox) setTimeout(() => tab.followStorage(), 1);
      },
      async getTable(signal) {
        world.gets++;
        await carry(world.reads, signal, () => {});
        return world.table;
      },
      postMove({ move }, signal) {
        world.posted.push(move);
        return carry(world.moves, signal, () => play(move));
      },
      refresh: () => void setTimeout(() => outbox.settle(world.table), 10),
      toast: (text) => toasts.push(text),
    });
    tabs.push(outbox);
    const seen = world.table;
    const leave = atTable ? outbox.attach() : undefined;
    return { outbox, toasts, leave, shown: () => outbox.state.value, send: (move = MOVE) => outbox.send(move, seen) };
  }

  const connect = (moves: Way = "pass", reads: Way = "pass") => Object.assign(world, { moves, reads });

  async function inDoubt(moves: Way = "fail", reads: Way = "pass") {
    const tab = openTab();
    connect(moves, reads);
    tab.send();
    await wait(0.1);
    expect(tab.shown().pending).toEqual({ move: MOVE, turn: 0, isInDoubt: true });
    return tab;
  }

  return { world, change, play, connect, openTab, inDoubt };
}

const NOTHING = { pending: null, news: "" };

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("a move is stored from the tap until its reply, and costs one request", async () => {
  const { world, openTab } = setUp();
  const tab = openTab();
  const sent = tab.send();
  expect(tab.shown().pending).toEqual({ move: MOVE, turn: 0, isInDoubt: false });
  expect(world.stored).toEqual({ move: MOVE, turn: 0, at: Date.now(), isListed: true });
  expect(await tab.send()).toBe(false);
  await wait(60);
  expect([await sent, world.posted, world.gets, world.stored]).toEqual([true, [MOVE], 0, null]);
  expect([tab.shown(), tab.toasts]).toEqual([NOTHING, []]);
});

describe.each(["kings-court", "court"])("in %s", (game) => {
  test("a move whose reply was lost is found played, and is not sent again", async () => {
    const { world, connect, inDoubt } = setUp(game);
    const tab = await inDoubt("lose the reply", "fail");
    await wait(10);
    connect("fail");
    await wait(1);
    expect([tab.shown(), tab.toasts]).toEqual([NOTHING, ["Your move was played."]]);
    expect([world.posted, world.stored]).toEqual([[MOVE], null]);
  });

  test("a move that was stopped too late stands, which is said until it is dismissed", async () => {
    const { world, inDoubt } = setUp(game);
    const { outbox, shown } = await inDoubt("lose the reply", "fail");
    outbox.stop();
    expect(shown()).toEqual({ pending: null, news: expect.stringContaining("If it did arrive, it stands") });
    outbox.settle(world.table);
    expect(shown().news).toBe("Your move had already arrived, so it stands.");
    outbox.dismiss();
    expect([shown(), world.stored]).toEqual([NOTHING, null]);
  });

  test("a second move does not vanish when the first had arrived", async () => {
    const { world, connect, inDoubt } = setUp(game);
    const tab = await inDoubt("lose the reply", "fail");
    tab.outbox.stop();
    connect("fail", "fail");
    tab.send(OTHER);
    await wait(5);
    connect();
    await wait(2);
    expect([tab.shown().news, world.played]).toEqual([expect.stringContaining(ANOTHER_STANDS), [MOVE]]);
  });

  test("a move for a turn that was played elsewhere gives way", async () => {
    const { play, openTab } = setUp(game);
    const tab = openTab();
    play(OTHER);
    tab.send();
    await wait(0.1);
    expect(tab.shown()).toEqual({ pending: null, news: expect.stringContaining(ANOTHER_STANDS) });
  });

  test("the end of the game is told on another page, and again at the table", async () => {
    const { change, openTab, inDoubt } = setUp(game);
    const tab = await inDoubt();
    tab.leave?.({ keepsSeat: true });
    change({ result: { winners: [0], reason: "resignation" } });
    await wait(3);
    const news = "The game ended before your move could be played.";
    expect(tab.toasts).toEqual(["Your move is not confirmed yet. The site keeps sending it.", news]);
    expect(openTab().shown().news).toBe(news);
  });

  test.each([
    [MOVE, OTHER],
    [OTHER, MOVE],
  ])("when two tabs move at once and %s wins, the tab that played %s says so", async (winner, loser) => {
    const { world, play, connect, openTab } = setUp(game);
    const tabs = { [MOVE]: openTab(), [OTHER]: openTab() };
    connect("hang");
    for (const move of [MOVE, OTHER]) tabs[move].send(move);
    await wait(0.1);
    play(winner);
    for (const { outbox } of Object.values(tabs)) outbox.settle(world.table);
    await wait(60);
    expect(tabs[loser].shown()).toEqual({ pending: null, news: expect.stringContaining(ANOTHER_STANDS) });
    tabs[loser].outbox.dismiss();
    await wait(1);
    expect([tabs[loser].shown(), tabs[winner].shown(), world.stored]).toEqual([NOTHING, NOTHING, null]);
  });
});

test("a move that comes just after another tab's is refused aloud", async () => {
  const { world, openTab } = setUp();
  const [first, second] = [openTab(), openTab()];
  first.send();
  await wait(0.005);
  expect(await second.send(OTHER)).toBe(false);
  await wait(1);
  expect([world.posted, second.toasts]).toEqual([[MOVE], [expect.stringContaining("Your move was not sent")]]);
});

test("a move that was stopped in time is never sent, and leaves no word once another is played", async () => {
  const { world, connect, inDoubt } = setUp();
  const tab = await inDoubt("fail", "fail");
  tab.outbox.stop();
  connect();
  tab.outbox.hurry();
  await wait(600);
  tab.send(OTHER);
  await wait(1);
  expect([world.posted, world.played, tab.shown()]).toEqual([[MOVE, OTHER], [OTHER], NOTHING]);
});

test("a hung move is in doubt after two seconds, and its tries do not pile up", async () => {
  const { world, connect, openTab } = setUp();
  const tab = openTab();
  connect("hang", "hang");
  tab.send();
  await wait(1.9);
  expect([tab.shown().pending?.isInDoubt, world.gets]).toEqual([false, 0]);
  await wait(0.1);
  expect([tab.shown().pending?.isInDoubt, world.gets]).toEqual([true, 1]);
  await wait(20);
  expect(world.underWay).toBeLessThanOrEqual(4);
  connect();
  await wait(1.1);
  expect([world.played, tab.toasts]).toEqual([[MOVE], ["Your move was played."]]);
});

test("a table that shows the move settles it, though the reply still waits for the engine", async () => {
  const { world, play, connect, openTab } = setUp();
  const tab = openTab();
  connect("hang");
  tab.send();
  play(MOVE);
  tab.outbox.settle(world.table);
  await wait(10);
  expect([tab.shown(), tab.toasts, world.stored, world.underWay]).toEqual([NOTHING, [], null, 1]);
});

test("tries slow to one in 30 seconds, but go within a second of any request that succeeds", async () => {
  const { world, connect, inDoubt } = setUp();
  const tab = await inDoubt("fail", "fail");
  await wait(3600);
  const before = world.gets;
  await wait(300);
  expect(world.gets - before).toBe(10);
  connect();
  tab.outbox.hurry();
  await wait(1.1);
  expect(world.played).toEqual([MOVE]);
});

test("tries obey Retry-After", async () => {
  const { world, connect, inDoubt } = setUp();
  const tab = await inDoubt(new ApiError(429, "rate_limited", "Slow down.", 20));
  connect();
  tab.outbox.hurry();
  await wait(19);
  expect(world.gets).toBe(0);
  await wait(2);
  expect(world.played).toEqual([MOVE]);
});

test("a move that version 0.2.0 stored is sent from any page, unless it is a month old", async () => {
  const storedAt = (days: number) => ({ move: MOVE, turn: 0, at: Date.now() - days * 86_400_000, isListed: true });
  const [recent, old] = [setUp(), setUp()];
  [recent.world.stored, old.world.stored] = [storedAt(29), storedAt(31)];
  const { toasts } = recent.openTab({ atTable: false });
  old.openTab({ atTable: false });
  await wait(0.1);
  expect([recent.world.played, recent.world.stored, toasts]).toEqual([[MOVE], null, ["Your move was played."]]);
  expect([old.world.posted, old.world.stored]).toEqual([[], null]);
});

test("two tabs share one unsent move", async () => {
  const { world, connect, openTab, inDoubt } = setUp();
  const first = await inDoubt();
  const second = openTab();
  expect(second.shown().pending?.move).toBe(MOVE);
  second.outbox.stop();
  await wait(0.1);
  expect(first.shown().pending).toBeNull();
  first.send(OTHER);
  await wait(0.1);
  expect(second.shown().pending?.move).toBe(OTHER);
  connect();
  await wait(3);
  expect([world.played, first.shown(), second.shown()]).toEqual([[OTHER], NOTHING, NOTHING]);
});

test("a move is sent only by the player who has its seat, and waits for them", async () => {
  const { world, change, connect, inDoubt } = setUp("court");
  const tab = await inDoubt();
  tab.leave?.({ keepsSeat: false });
  expect(tab.toasts).toEqual([expect.stringContaining("It waits until you take that seat again")]);
  change({ you: 1 });
  connect();
  await wait(600);
  expect([world.posted.length, world.gets]).toEqual([1, 1]);
  change({ you: 0 });
  tab.outbox.unlock();
  await wait(0.1);
  expect(world.played).toEqual([MOVE]);
});

test.each([
  [[{ turn: 0, seat: 0, move: MOVE, by: "engine" }], "The engine had already moved for you"],
  [[], "The game has moved on since the move that you sent"],
])("a move whose turn has passed says how", async (history, news) => {
  const { change, inDoubt } = setUp();
  const tab = await inDoubt();
  change({ turn: 2, history });
  await wait(3);
  expect(tab.shown()).toEqual({ pending: null, news: expect.stringContaining(news) });
});

test("only the server judges a typed move", async () => {
  const { world, openTab } = setUp();
  const tab = openTab();
  tab.send("z9");
  await wait(1);
  expect([tab.shown(), tab.toasts]).toEqual([NOTHING, ["Illegal."]]);
  tab.send(MOVE.toUpperCase());
  tab.outbox.settle({ ...world.table, turn: 1, history: [{ turn: 0, seat: 0, move: MOVE }] } as Table);
  await wait(1);
  expect([tab.shown(), world.played.length]).toEqual([NOTHING, 1]);
});

test("a refusal that the table does not explain is passed on", async () => {
  const { connect, openTab } = setUp();
  const tab = openTab();
  connect(new ApiError(403, "forbidden", "You are banned."));
  tab.send();
  await wait(1);
  expect(tab.shown()).toEqual({ pending: null, news: "Your move was not played. You are banned." });
});

test("a move waits for its player, whom a members-only site has signed out", async () => {
  const { world, connect, inDoubt } = setUp();
  const tab = await inDoubt();
  const signedOut = new ApiError(401, "unauthorized", "Sign in.");
  connect(signedOut, signedOut);
  await wait(600);
  expect(world.gets).toBe(2);
  connect();
  tab.outbox.unlock();
  await wait(1);
  expect([world.played, tab.shown()]).toEqual([[MOVE], NOTHING]);
});
