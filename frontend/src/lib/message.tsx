// What the `Trans` macro becomes: a translated sentence that holds elements, such as a link.

import { type ComponentChild, cloneElement, h, type VNode } from "preact";
import { i18n } from "./i18n";
import { shield } from "./verbatim";

interface MessageProps {
  id: string;
  message?: string;
  values?: Record<string, ComponentChild>;
  components?: Record<string, VNode>;
}

const TAG = /<(\w+)>(.*?)<\/\1>|<(\w+)\/>/s;

/** Lingui's own component would read tags in a value, such as a player's name. Here a value is never parsed. */
export function Message({ id, message, values = {}, components = {} }: MessageProps) {
  // A number stays, since a plural may depend on it.
  const tags = Object.entries(values).map(([name, value]) => [name, typeof value === "number" ? value : `<_${name}/>`]);

  function parse(text: string): ComponentChild[] {
    const found = TAG.exec(text);
    if (!found) return [shield(text)];
    const [whole, pair, inner, single] = found;
    const name = pair ?? single;
    const element = components[name];
    const node = !element ? shield(values[name.slice(1)]) : pair ? cloneElement(element, {}, ...parse(inner)) : element;
    return [shield(text.slice(0, found.index)), node, ...parse(text.slice(found.index + whole.length))];
  }

  // Page translation replaces text nodes, after which Preact could neither edit nor order them. So each gets an element.
  const parts = parse(i18n._(id, Object.fromEntries(tags), { message })).filter((part) => part !== "");
  return <>{parts.map((part) => (typeof part === "string" ? h("span", null, part) : part))}</>;
}
