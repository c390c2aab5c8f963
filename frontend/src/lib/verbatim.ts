// Keeps a browser's page translation away from words that must stay as they are, such as names and notation.

import { type ComponentChild, h, options } from "preact";

const LETTER = "[\\p{L}\\p{N}]";
/** The elements that hold sentences, and may hold other elements. */
const PROSE = new Set("p h1 h2 h3 a button label li th div span b strong small bdi q figcaption".split(" "));
const CONTAINERS = new Set(["div", "li", "label"]);

const words = new Set<string>();
let notation = "(?!)";
let pattern: RegExp | null = null;

/** From now on, this word or name is left as it is in any sentence. */
export function keepVerbatim(word: string) {
  if (!words.has(word)) pattern = null;
  words.add(word);
}

/** Wraps each verbatim word of a text in `translate="no"`. The text stays one node, so that a flex box keeps its spaces. */
export function shield(child: ComponentChild): ComponentChild {
  if (Array.isArray(child)) return child.map(shield);
  if (typeof child !== "string") return child;
  if (!pattern) {
    const longestFirst = [...words].sort((a, b) => b.length - a.length);
    const choices = [...longestFirst.map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")), notation];
    pattern = new RegExp(`(?<!${LETTER})(${choices.join("|")})(?!${LETTER})`, "u");
  }
  const pieces = child.split(pattern);
  if (pieces.length === 1) return child;
  const parts = pieces.map((piece, index) => (index % 2 ? h("span", { translate: false }, piece) : piece));
  return h("span", { key: child, ...SHIELDED }, ...parts);
}

const SHIELDED = { "data-sentence": true };

/** Shields the text of every element that is drawn from now on. `source` is a pattern for the notation. */
export function shieldAllText(source: string) {
  [notation, pattern] = [source, null];
  const next = options.vnode;
  options.vnode = (vnode) => {
    const props = vnode.props as { children?: ComponentChild; translate?: boolean };
    if (
      typeof vnode.type === "string" &&
      PROSE.has(vnode.type) &&
      props.translate !== false &&
      !("data-sentence" in props)
    ) {
      // Translation replaces text nodes, so Preact's later edits of them would not show. A new key makes a new element.
      if (isTranslated()) vnode.key ??= ownText(vnode.type, props.children);
      if (props.children) props.children = shield(props.children);
    }
    next?.(vnode);
  };
}

/** The text that lies directly in an element. It is left out where a new element would reset a control within. */
function ownText(type: string, children: ComponentChild) {
  if (typeof children === "string" || typeof children === "number") return String(children);
  if (!Array.isArray(children) || CONTAINERS.has(type)) return undefined;
  return (
    children
      .flat(2)
      .filter((child) => typeof child === "string")
      .join("") || undefined
  );
}

const isTranslated = () => document.documentElement.className.includes("translated");
