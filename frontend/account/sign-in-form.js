// From an address to a session: ask for the mail, then type its code or open its link.

import { fill, h } from "../lib/dom.js";
import { ADMITS, identity } from "../lib/identity.js";
import { button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { field, form } from "../ui/form.js";
import { toast } from "../ui/toast.js";
import { consent } from "./consent.js";
import { asked, askForMail, forgetAsked } from "./session.js";
import { site } from "./site.js";

const CODE_LASTS_MS = 15 * 60_000;
const CLOSED = "This site is not taking new players. Only an address with an account or an invitation gets a code.";
const NO_MAIL = "This site sends no mail. To sign in, ask its operator for a sign-in link.";

/** @param {{onDone(): void, intro: string, verb?: string}} options */
export function signInForm({ onDone, intro, verb = "Sign in" }) {
  if (!site.mail) return h("p", {}, NO_MAIL, site.contact && ` To reach them: ${site.contact}`);
  const element = h("div", { tabindex: -1 });
  const closed = ADMITS !== "anyone" && !identity() && h("p", { class: "notice gold" }, CLOSED); // a guest is a player already

  /** @param {HTMLElement} step */
  const show = (step) => (fill(element, step).querySelector("input") ?? element).focus();

  function addressStep(address = "") {
    const input = h("input", { type: "email", autocomplete: "email", required: true, maxlength: 254, value: address });
    async function send() {
      await askForMail(input.value);
      show(codeStep(input.value));
    }
    const submit = button("Send me a code", null, { kind: "primary" });
    return form({ class: "stack" }, send, h("p", {}, intro), closed, field("Mail address", input), submit);
  }

  /** @param {string} email */
  function codeStep(email) {
    const digits = { inputmode: "numeric", autocomplete: "one-time-code", pattern: "[\\d \\-]{8,11}" };
    const input = h("input", { ...digits, required: true, title: "Eight digits" });
    async function again() {
      await askForMail(email);
      toast("Another mail is on its way.");
    }
    function back() {
      forgetAsked();
      show(addressStep(email));
    }
    async function useCode() {
      const { question, isPlain, proceed } = await consent({ code: input.value, email }, { onDone, onBack: back });
      return isPlain ? proceed() : show(question);
    }
    return form(
      { class: "stack" },
      useCode,
      h("p", { role: "status" }, "A mail is on its way to ", h("strong", {}, email), "."),
      field("Code", input, "Type its code here, or open its link in this browser. It lasts 15 minutes."),
      button(verb, null, { kind: "primary" }),
      h(
        "div",
        { class: "row" },
        button("Send again", again, { kind: "quiet" }),
        button("Other address", back, { kind: "quiet" }),
      ),
    );
  }

  const last = asked();
  const isPending = last && last.playerId === identity()?.id && Date.now() - last.at < CODE_LASTS_MS;
  return fill(element, isPending ? codeStep(last.email) : addressStep(last?.email));
}

/** @param {string} title @param {{onDone(): void, intro: string, verb?: string}} options */
export function signInDialog(title, options) {
  openDialog(title, signInForm(options)).querySelector("input")?.focus();
}
