// When the site cannot be reached, opens the copy that a page has kept, or else the offline screen.
// A page is always asked of the server first, and names assets that never change. So nothing here is stale.

import { handlePush, type PushScope } from "@/features/notifications/worker";
import { BARE_PAGE, COPY_CACHE, SCREEN_CACHE } from "./caches";

declare const self: ServiceWorkerGlobalScope;

const SCREEN = ["/offline.html", "/offline.css", "/offline.js", "/icons/icon.svg"];
/** A connection can be too poor to use, and never fail. */
const PATIENCE_MS = 5000;

const kept = (cacheName: string, path: string) =>
  caches.match(path, { cacheName, ignoreVary: true }).catch(() => undefined);
const fromScreen = async (path: string) => (await kept(SCREEN_CACHE, path)) ?? Response.error();

async function openPage(request: Request) {
  const fresh = fetch(request).catch(() => undefined);
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  return (
    (await Promise.race([fresh, late])) ?? (await kept(COPY_CACHE, BARE_PAGE)) ?? (await fresh) ?? fromScreen(SCREEN[0])
  );
}

/** Version 0.2.0 kept a cache for each release, and another for its offline screen. */
async function removeOtherCaches() {
  const others = (await caches.keys()).filter((name) => name !== SCREEN_CACHE && name !== COPY_CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

handlePush(self as unknown as PushScope);

self.addEventListener("install", (event) => {
  self.skipWaiting();
  event.waitUntil(caches.open(SCREEN_CACHE).then((cache) => cache.addAll(SCREEN)));
});

// Claiming lets the tab of a first visit use the copy too, with no reload.
self.addEventListener("activate", (event) => event.waitUntil(Promise.all([removeOtherCaches(), self.clients.claim()])));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (path.startsWith("/api/")) return;
  if (request.mode === "navigate") event.respondWith(openPage(request));
  else if (path.startsWith("/assets/"))
    event.respondWith(kept(COPY_CACHE, path).then((file) => file ?? fetch(request)));
  else if (SCREEN.includes(path)) event.respondWith(fetch(request).catch(() => fromScreen(path)));
});
