import { QueryObserver } from "@tanstack/preact-query";
import { afterEach, expect, test, vi } from "vitest";
import { cache } from "@/server/cache";
import { socket } from "@/server/live";
import type { Listener } from "@/server/socket";
import { type Tournament, tournamentQuery } from "./tournament";

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

test.each([
  { players: 8, fetches: 30 },
  { players: 200, fetches: 10 },
])("ten results a second among $players players cost $fetches fetches in 30 s", async ({ players, fetches }) => {
  vi.useFakeTimers();
  vi.stubGlobal("document", { hidden: false });
  const listeners: Listener[] = [];
  vi.spyOn(socket, "hears").mockReturnValue(true);
  vi.spyOn(socket, "listen").mockImplementation((listener) => {
    listeners.push(listener);
    return () => {};
  });
  const id = `of-${players}`;
  const queryFn = vi.fn(async () => ({ players }) as Tournament);
  const leave = new QueryObserver(cache, { ...tournamentQuery(id), queryFn }).subscribe(() => {});
  for (let result = 0; result < 300; result++) {
    listeners[0].onMessage({ type: "tournament", tournament_id: id });
    await vi.advanceTimersByTimeAsync(100);
  }
  leave();
  expect(queryFn).toHaveBeenCalledTimes(1 + fetches);
});
