import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { address, hrefOf, navigate, parseAddress, readAddress, setQuery } from "./address";

test.each([
  ["/t/ID?move=3", "/t/ID", "move=3"],
  ["/t/ID?move=3#invite=CODE", "/t/ID", "move=3&invite=CODE"],
  ["/#/t/ID?pass=SECRET", "/t/ID", "pass=SECRET"],
  ["/index.html#/lobby", "/lobby", ""],
  ["/index.html", "/", ""],
  ["/lobby/", "/lobby", ""],
  ["/#//example.com/x", "/example.com/x", ""],
  ["/sign-in?next=/t/ID?move=3", "/sign-in", "next=%2Ft%2FID%3Fmove%3D3"],
])("%s is read", (href, path, query) => {
  const read = parseAddress(new URL(href, "http://site"));
  expect([read.path, String(read.query)]).toEqual([path, query]);
});

test("a link keeps secrets and an overlong query in its fragment", () => {
  expect(hrefOf("/t/ID?invite=CODE&move=3")).toBe("/t/ID?move=3#invite=CODE");
  expect(hrefOf(`/analysis?moves=${"a".repeat(2000)}`)).toBe(`/analysis#moves=${"a".repeat(2000)}`);
});

describe("in a browser that, like Safari, throws at the 101st change of address in 10 s", () => {
  let shown: URL;

  beforeEach(() => {
    vi.useFakeTimers();
    shown = new URL("http://site/t/ID");
    const times: number[] = [];
    function change(_state: null, _title: string, href: string) {
      times.push(Date.now());
      if (times.filter((time) => time > Date.now() - 10_000).length > 100) throw new Error("Too many changes");
      shown.href = new URL(href, shown).href;
    }
    vi.stubGlobal("location", shown);
    vi.stubGlobal("history", { pushState: change, replaceState: change });
    vi.stubGlobal("dispatchEvent", readAddress);
    readAddress();
  });

  afterEach(() => {
    vi.useRealTimers();
    vi.unstubAllGlobals();
  });

  function stepThrough(moves: number) {
    for (let move = 1; move <= moves; move++) {
      setQuery({ move: String(move) });
      expect(address.value.query.get("move")).toBe(String(move));
      vi.advanceTimersByTime(30);
    }
  }

  test("a change of query shows at once, and is no new visit", () => {
    const { visit } = address.value;
    setQuery({ move: "3", pass: "SECRET" });
    expect(shown.href).toBe("http://site/t/ID?move=3#pass=SECRET");
    setQuery({ move: null, pass: null });
    expect([shown.href, address.value.visit]).toEqual(["http://site/t/ID", visit]);
  });

  test("a held key steps through a long game, and the address catches up", () => {
    stepThrough(400);
    vi.advanceTimersByTime(1000);
    expect(shown.search).toBe("?move=400");
  });

  test("a step that is still to be shown does not follow the player to the next page", () => {
    stepThrough(150);
    navigate("/lobby");
    vi.advanceTimersByTime(20_000);
    expect(shown.href).toBe("http://site/lobby");
  });
});
