import { QueryObserver } from "@tanstack/preact-query";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { cache, refreshEverything } from "./cache";
import { apiQuery } from "./queries";

/** The requests made so far. */
let asked: { answer(body: object): void }[] = [];

const settle = () => vi.advanceTimersByTimeAsync(0);

beforeEach(() => {
  vi.useFakeTimers();
  asked = [];
  const headers = { "Content-Type": "application/json" };
  vi.stubGlobal(
    "fetch",
    () =>
      new Promise((resolve) =>
        asked.push({ answer: (body) => resolve(new Response(JSON.stringify(body), { headers })) }),
      ),
  );
});

afterEach(() => {
  cache.clear();
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

test("a write does not fail an action that waits for a static reply", async () => {
  const games = apiQuery("/games", { isStatic: true });
  const hide = new QueryObserver(cache, games).subscribe(() => {});
  const waiting = cache.ensureQueryData(games).catch(() => "failed");
  refreshEverything();
  await settle();
  for (const { answer } of asked) answer({ items: [] });
  expect([await waiting, asked.length]).toEqual([{ items: [] }, 1]);
  hide();
});

test("a write has a first fetch made again, since that may have set out before the change", async () => {
  const observer = new QueryObserver(cache, apiQuery("/site"));
  const hide = observer.subscribe(() => {});
  refreshEverything();
  await settle();
  asked[0].answer({ name: "before" });
  asked[1].answer({ name: "after" });
  await vi.waitFor(() => expect(observer.getCurrentResult().data).toEqual({ name: "after" }));
  hide();
});
