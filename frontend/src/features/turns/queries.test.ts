import { afterEach, expect, test, vi } from "vitest";
import { cache } from "@/server/cache";
import { myTablesQuery } from "./queries";

afterEach(() => void vi.unstubAllGlobals());

test("a change to the first page of my tables is not lost when a later page fails", async () => {
  const server = { turn: 1, isFlaky: false };
  vi.stubGlobal("fetch", async (url: string, init: RequestInit) => {
    const headers = { "Content-Type": "application/json", ETag: `"${server.turn}"` };
    const reply = (page: object) => new Response(JSON.stringify(page), { headers });
    if (url.includes("cursor")) return server.isFlaky ? Promise.reject(new TypeError("lost")) : reply({ items: [] });
    if (new Headers(init.headers).get("If-None-Match") === headers.ETag) return new Response(null, { status: 304 });
    return reply({ items: [{ status: "playing", turn: server.turn }], next: "more" });
  });
  const { queryKey, queryFn } = myTablesQuery();
  const fetchTurn = async () => (await cache.fetchQuery({ queryKey, queryFn, staleTime: 0 })).items[0].turn;

  expect(await fetchTurn()).toBe(1);
  Object.assign(server, { turn: 2, isFlaky: true });
  await expect(fetchTurn()).rejects.toThrow("cannot be reached");
  server.isFlaky = false;
  expect(await fetchTurn()).toBe(2);
});
