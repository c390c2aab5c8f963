// What happens when a chunk of the site's code cannot be fetched. A browser never asks twice for a module that failed,
// so only loading the page again can mend that.

import { BARE_PAGE } from "./service-worker/caches";

/** The site's page as the server has it now, or null if the server cannot be reached. */
export const latestPage = () =>
  fetch(BARE_PAGE, { cache: "no-store" })
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);

/** Moves, analysis and plans are stored as they are made. Only what is being typed is not. */
const hasTypedText = () =>
  [...document.querySelectorAll<HTMLInputElement>("textarea, input")].some(
    ({ type, value, readOnly }) => value && !readOnly && !["checkbox", "radio", "range", "hidden"].includes(type),
  );

/** Reloads if the chunk has gone in an upgrade and nothing would be lost. Otherwise the page offers to reload. */
export function reloadAfterUpgrades() {
  const entry = document.querySelector("script[type=module]")?.getAttribute("src") ?? "";
  addEventListener("vite:preloadError", async () => {
    const page = await latestPage();
    if (page && !page.includes(entry) && !hasTypedText()) location.reload();
  });
}
