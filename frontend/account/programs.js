// The account page's sections for programs: API tokens, the bot mark, and the webhook.

/** @import { ApiToken, Me, Webhook } from "./types.js" */
import { allItems, api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { button } from "../ui/button.js";
import { confirmDialog } from "../ui/dialog.js";
import { field, form, toggle } from "../ui/form.js";
import { toast, toastError } from "../ui/toast.js";
import { dayOf, loaded, rowButton, section, shownOnce } from "./parts.js";

/** @param {Me} me */
export function tokenSettings(me) {
  const guide = h("a", { href: "/api" }, "the API");
  return section(
    "API tokens",
    h(
      "p",
      { class: "muted" },
      "A token lets a program play as you through ",
      guide,
      ". It cannot change your account.",
    ),
    loaded(async (reload) => {
      const tokens = await allItems("/me/tokens");
      const name = h("input", { required: true, maxlength: 40, autocomplete: "off", placeholder: "My bot" });
      let llm = false;
      const spending = toggle(
        "Let it use my AI keys",
        llm,
        (on) => {
          llm = on;
        },
        "It can then seat AI models, which you pay for.",
      );
      const make = async () =>
        reload(shownOnce("Token", (await api.post("/me/tokens", { name: name.value, llm })).token));
      const rows = tokens.map((token) => tokenRow(token, reload));
      return [
        rows.length > 0 && h("ul", { class: "list" }, rows),
        form({ class: "stack" }, make, field("Name of a new token", name), spending, button("Create", null)),
      ];
    }),
    botMark(me),
  );
}

/** @param {ApiToken} token @param {() => Promise<void>} reload */
function tokenRow({ id, name, llm, created_at }, reload) {
  async function revoke() {
    const text = "Any program that uses it stops at once.";
    if (!(await confirmDialog({ title: `Revoke ${name}?`, text, action: "Revoke" }))) return;
    await api.delete(`/me/tokens/${id}`);
    await reload();
  }
  const about = [
    h("strong", {}, h("bdi", {}, name)),
    h("p", { class: "muted small" }, `Made ${dayOf(created_at)}${llm ? " · Can use your AI keys" : ""}`),
  ];
  return h("li", { class: "row" }, h("div", { class: "grow" }, about), rowButton("Revoke", name, revoke));
}

/** @param {Me} me */
function botMark(me) {
  /** @param {boolean} bot */
  async function mark(bot) {
    try {
      await api.patch("/me", { bot });
      toast("Saved.");
    } catch (error) {
      toastError(error);
      /** @type {HTMLInputElement} */ (element.control).checked = !bot;
    }
  }
  const element = toggle("This account is a bot", me.bot, mark, "Other players see a Bot badge by its name.");
  return element;
}

/** @param {Me} me */
export function webhookSettings(me) {
  let exists = me.has_webhook;
  return section(
    "Webhook",
    h("p", { class: "muted" }, "Your program gets a signed event at each turn, invitation and finished game."),
    loaded(async (reload) => {
      const webhook = exists ? await api.get("/me/webhook") : null;
      const url = h("input", { type: "url", required: true, placeholder: "https://", value: webhook?.url });
      async function set() {
        const { secret } = await api.put("/me/webhook", { url: url.value });
        exists = true;
        await reload(shownOnce("Signing secret", secret));
      }
      async function remove() {
        await api.delete("/me/webhook");
        exists = false;
        await reload();
      }
      return [
        webhook && h("div", { class: "row" }, health(webhook), rowButton("Remove", "webhook", remove)),
        form({ class: "one-line" }, set, field("URL", url), button(webhook ? "Renew" : "Set", null)),
        webhook && h("p", { class: "muted small" }, "Renewing switches it on, with a new secret."),
      ];
    }),
  );
}

/** @param {Webhook} webhook */
function health({ active, failing_since: since, reason }) {
  if (!since) return h("p", { class: "grow" }, h("span", { class: "badge accent" }, "On"));
  const state = active ? `Failing since ${dayOf(since)}, and still being tried.` : "Switched off.";
  return h("p", { class: `notice grow ${active ? "gold" : "danger"}` }, `${state} ${reason}`);
}
