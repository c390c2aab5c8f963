// The tab's title and icon.

import { effect, signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { isHidden } from "@/lib/browser";

/** The server writes the operator's name for the site into the page. */
export const SITE_NAME = globalThis.document?.querySelector("[name=application-name]")?.getAttribute("content") ?? "";

const title = signal("");
const news = signal("");
/** How many games wait for the player. */
export const turnCount = signal(0);

/** Names the page in the tab, for as long as the component is drawn. */
export function useTitle(text: string | undefined) {
  useLayoutEffect(() => {
    title.value = text ?? "";
    return () => {
      if (title.peek() === text) title.value = "";
    };
  }, [text]);
}

/** Puts news in the title of a hidden tab, until the player is back. */
export function callBack(text: string) {
  news.value = document.hidden ? text : "";
}

export function followTitle() {
  effect(() => {
    if (!isHidden.value) news.value = "";
  });
  effect(() => {
    const [count, lead] = [turnCount.value, news.value || title.value];
    document.title = `${count ? `(${count}) ` : ""}${lead && `${lead} · `}${SITE_NAME}`;
  });
  effect(() => {
    const [link, icon] = [document.querySelector("link[rel=icon]"), turnCount.value ? "icon-turn" : "icon"];
    if (!link?.getAttribute("href")?.endsWith(`/${icon}.svg`)) link?.setAttribute("href", `/icons/${icon}.svg`);
  });
}
