// What a members-only site shows a stranger in place of a page. Signing in leads on to that page.

import { h } from "../lib/dom.js";
import { reloadPage } from "../lib/router.js";
import { setTitle } from "../ui/shell.js";
import { signInForm } from "./sign-in-form.js";

/** @param {string} [problem] why a link in mail did not let them in */
export function membersOnly(problem) {
  setTitle("For members");
  const notice = problem && h("p", { class: "notice danger", role: "alert" }, problem);
  const intro = "Sign in to go on. There is no password: you get a code by mail.";
  return h(
    "div",
    { class: "narrow stack" },
    h("h1", {}, "This site is for its members"),
    h("div", { class: "card stack" }, notice, signInForm({ onDone: reloadPage, intro })),
  );
}
