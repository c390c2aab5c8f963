import { beforeEach, describe, expect, test, vi } from "vitest";
import { START } from "@/games/kings-court/board/notation";
import { recordOf } from "@/games/kings-court/study/record";
import { forkOf, movesOf } from "@/games/kings-court/study/tree";
import { openWork, type Referee } from "./open";
import { allSaved } from "./saved";
import type { Work } from "./work";

const GAME = "moves=c1xc3+h3xf3&black=Ada&white=Bo&result=0-1&reason=resignation";

/** As in a browser, its keys are its own properties. */
class MemoryStorage {
  getItem(key: string) {
    return Reflect.get(this, key) ?? null;
  }
  setItem(key: string, text: string) {
    Reflect.set(this, key, text);
  }
}

const referee: Referee = {
  checkLine: async (start, moves) => ({ start, moves }),
  askMoves: async () => ({ result: "*", reason: null }),
};

const opened = (query: string) => openWork(new URLSearchParams(query), referee);
const open = async (query: string) => (await opened(query)).work;
const reopen = (work: Work) => open(`saved=${work.id}`);
const movesIn = (work: Work) => recordOf(work.state.value.game).split("\n\n")[1].trim().replaceAll("\n", " ");

/** The game, with another reply for White on the board. */
async function withVariation() {
  const work = await open(GAME);
  work.step(1);
  work.play("b5-c5");
  return work;
}

beforeEach(() => void vi.stubGlobal("localStorage", new MemoryStorage()));

describe("the tree", () => {
  test("looking keeps nothing", async () => {
    const work = await open(`${GAME}&move=1`);
    expect(work.here.move).toBe("c1xc3");
    work.play("h3xf3");
    expect([work.state.value.place, work.state.value.isKept, allSaved()]).toEqual([2, false, []]);
  });

  test("a move that leaves the line starts a variation, which has no result", async () => {
    const work = await withVariation();
    const { line, game } = work.state.value;
    expect(movesIn(work)).toBe("1. c1xc3 h3xf3 (1... b5-c5) 0-1");
    expect(work.sheet).toEqual({ start: START, moves: ["c1xc3", "b5-c5"], black: "Ada", white: "Bo" });
    expect(forkOf(line, game)?.move).toBe("c1xc3");
  });

  test("moves after a game's end are a variation until they are promoted", async () => {
    const work = await open(GAME);
    work.play("e1xe3xg3");
    expect(movesIn(work)).toBe("1. c1xc3 h3xf3 (1... h3xf3 2. e1xe3xg3) 0-1");
    work.promote();
    expect(movesIn(work)).toBe("1. c1xc3 h3xf3 2. e1xe3xg3 *");
  });

  test("deleting a move steps back, and leaves its siblings", async () => {
    const work = await withVariation();
    work.goTo(work.state.value.game.root.children[0].children[0]);
    work.remove();
    expect([work.here.move, movesIn(work)]).toEqual(["c1xc3", "1. c1xc3 b5-c5 *"]);
  });

  test("a result that is left as it was keeps its reason", async () => {
    const work = await open(GAME);
    work.describe({ black: "Ada", white: "Cy", result: "0-1" });
    expect(work.sheet).toMatchObject({ white: "Cy", result: "0-1", reason: "resignation" });
    work.describe({ result: "1/2-1/2" });
    expect(work.sheet).toMatchObject({ result: "1/2-1/2", reason: undefined });
  });
});

describe("undo", () => {
  test("goes back through every kind of change after a reload, and redo goes forward", async () => {
    const first = await open(GAME);
    const records: string[] = [];
    const changes = [
      () => ["H", "Hasty"].map((text) => first.comment(text)),
      () => [first.step(1), first.play("b5-c5")],
      () => first.promote(),
      () => first.describe({ white: "Cy", result: "1/2-1/2" }),
      () => first.remove(),
    ];
    for (const change of changes) {
      records.push(recordOf(first.state.value.game));
      change();
    }
    const work = await reopen(first);
    const kinds = work.state.value.undos.map(({ what }) => what);
    expect(kinds).toEqual(["comment", "move", "main line", "names and result", "delete"]);
    for (const record of records.toReversed()) {
      work.undo();
      expect(recordOf(work.state.value.game)).toBe(record);
    }
    for (const _ of changes) work.redo();
    expect(recordOf(work.state.value.game)).toBe(recordOf(first.state.value.game));
  });

  test("shows the place of the change, and a new change ends redo", async () => {
    const work = await withVariation();
    work.step(0);
    work.undo();
    expect([movesOf(work.state.value.line), work.here.move]).toEqual([["c1xc3", "h3xf3"], "c1xc3"]);
    work.redo();
    expect(work.here.move).toBe("b5-c5");
    work.undo();
    work.comment("Instead");
    expect(work.state.value.redos).toEqual([]);
  });

  test("keeps a hundred steps, and stores fewer when they are long", async () => {
    const work = await open(GAME);
    work.comment("x".repeat(10_000));
    for (let count = 0; count < 120; count++) work.describe({ black: `Ada ${count}` });
    const stored = (await reopen(work)).state.value.undos;
    expect(work.state.value.undos).toHaveLength(100);
    expect(stored).toEqual(work.state.value.undos.slice(-19));
  });
});

test("a second tab takes on a change and its undo, and stays at its place", async () => {
  const first = await withVariation();
  const second = await reopen(first);
  first.comment("Better");
  second.catchUp();
  expect([second.here.move, movesIn(second)]).toEqual(["h3xf3", "1. c1xc3 h3xf3 (1... b5-c5 {Better}) 0-1"]);
  second.undo();
  first.catchUp();
  expect(first.here).toMatchObject({ move: "b5-c5", comment: "" });
});

describe("a game's link", () => {
  test("leads back to the variations tried in it", async () => {
    const { id } = await withVariation();
    expect(await opened(`${GAME}&move=1`)).toMatchObject({ work: { id, here: { move: "c1xc3" } } });
  });

  test.each<[string, (work: Work) => void]>([
    ["another main line", (work) => work.promote()],
    ["its moves deleted", (work) => [work.step(1), work.remove()]],
    ["another name", (work) => work.describe({ black: "Cy", result: "0-1" })],
    ["another result", (work) => work.describe({ result: "1-0" })],
  ])("opens the game itself, and not an edit with %s", async (_, edit) => {
    const edited = await withVariation();
    edit(edited);
    const before = recordOf(edited.state.value.game);
    const { work, editedId } = await opened(GAME);
    expect([work.sheet.black, movesIn(work), editedId]).toEqual(["Ada", "1. c1xc3 h3xf3 0-1", edited.id]);
    work.comment("Again");
    expect(recordOf((await reopen(edited)).state.value.game)).toBe(before);
    expect((await open(GAME)).id).toBe(work.id);
  });

  test.each([
    ["moves=c1xc3", "1. c1xc3 h3xf3 *"],
    ["moves=c1xc3&black=Ada", "1. c1xc3 *"],
  ])("%s, once it has been played on, opens as %s", async (link, moves) => {
    (await open(link)).play("h3xf3");
    expect(movesIn(await open(link))).toBe(moves);
  });
});
