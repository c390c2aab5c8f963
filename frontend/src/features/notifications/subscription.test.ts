import { beforeEach, expect, test, vi } from "vitest";
import { idOf, type PushBrowser, type PushServer, reconcile, subscribe } from "./subscription";

let held: PushSubscription | null;
let made: number;
let key: string;
let listed: string[];
let dropped: string[];

const browser: PushBrowser = {
  getSubscription: async () => held,
  async subscribe(options) {
    held ??= {
      endpoint: `https://push.example/${++made}`,
      options: { applicationServerKey: (options?.applicationServerKey as Uint8Array | undefined)?.buffer },
      toJSON: () => ({ keys: { p256dh: "public", auth: "secret" } }),
      async unsubscribe() {
        held = null;
      },
    } as unknown as PushSubscription;
    return held;
  },
};

const server: PushServer = {
  publicKey: async () => key,
  list: async () => ({ items: listed.map((id) => ({ id })), dropped }),
  add: async (subscription) => listed.push(await idOf(subscription)),
  async remove(id) {
    [listed, dropped] = [listed, dropped].map((ids) => ids.filter((other) => other !== id));
  },
};

const nthId = (count: number) => idOf({ endpoint: `https://push.example/${count}` });

beforeEach(async () => {
  vi.stubGlobal("navigator", { userAgent: "Firefox on Linux" });
  [held, made, key, listed, dropped] = [null, 0, "a-_A", [], []];
  await subscribe(browser, server);
});

test("a listed subscription is kept, even if storage has forgotten it", async () => {
  expect(await reconcile(browser, server)).toBe(held);
  expect([made, listed]).toEqual([1, [await nthId(1)]]);
});

test.each<[string, () => unknown]>([
  ["the browser lost it", () => held?.unsubscribe()],
  ["the browser changed it", () => Object.assign(held ?? {}, { endpoint: `https://push.example/${++made}` })],
  ["the server dropped it", () => dropped.push(...listed.splice(0))],
  ["the server dropped it and the browser lost it", () => dropped.push(...listed.splice(0)) && held?.unsubscribe()],
  ["the site has another key", () => (key = "bbbb")],
])("a subscription is renewed if %s", async (_, change) => {
  await change();
  expect((await reconcile(browser, server, await nthId(1)))?.endpoint).toBe("https://push.example/2");
  expect([listed, dropped]).toEqual([[await nthId(2)], []]);
});

test("a dropped subscription is renewed even if storage has forgotten it", async () => {
  dropped = listed.splice(0);
  await reconcile(browser, server);
  expect([listed, dropped]).toEqual([[await nthId(2)], []]);
});

test("a subscription that was removed, or is another player's, is ended", async () => {
  [listed, dropped] = [["another device"], ["a dropped device"]];
  expect(await reconcile(browser, server, await nthId(1))).toBeNull();
  expect([held, listed, dropped]).toEqual([null, ["another device"], ["a dropped device"]]);
});

test("a renewal that fails can be tried again", async () => {
  dropped = listed.splice(0);
  const unreachable = { ...server, add: () => Promise.reject(new Error("offline")) };
  await expect(reconcile(browser, unreachable, await nthId(1))).rejects.toThrow("offline");
  await reconcile(browser, server, await nthId(1));
  expect([listed, dropped]).toEqual([[await nthId(2)], []]);
});
