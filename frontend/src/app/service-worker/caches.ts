// What the service worker and the page agree on.

/** The cache of the offline screen, which the service worker fills as it is installed. */
export const SCREEN_CACHE = "screen";
/** The cache of the site's copy, which a page fills when it is idle. */
export const COPY_CACHE = "site";
/** The page that can become any page. It is stored last, so a copy that opens is whole. */
export const BARE_PAGE = "/page.html";
