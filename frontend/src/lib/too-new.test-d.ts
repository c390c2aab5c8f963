// Safari 16.4 has none of these, so each must stay a type error. Newer types for the browser would let them through.

// @ts-expect-error
AbortSignal.any([]);
// @ts-expect-error
URL.canParse("");
// @ts-expect-error
Promise.withResolvers();
// @ts-expect-error
Object.groupBy([], String);
// @ts-expect-error
new Set().union(new Set());
// @ts-expect-error
[].values().map(String);
// @ts-expect-error
document.body.showPopover();
// @ts-expect-error
document.startViewTransition();
// @ts-expect-error
Response.json({});
// @ts-expect-error
new URLSearchParams().size;
