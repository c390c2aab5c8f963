// The account page.

/** @import { PageContext } from "../types.js" */
/** @import { Me } from "./types.js" */
import { allItems, api } from "../lib/api.js";
import { fill, h, stylesheet } from "../lib/dom.js";
import { becomeGuest, LONGEST_NAME } from "../lib/guest.js";
import { ADMITS, identity, noteName } from "../lib/identity.js";
import { navigate, reloadPage } from "../lib/router.js";
import { llmSettings } from "../llm/settings.js";
import { pushSettings } from "../notifications/settings.js";
import { button, linkButton } from "../ui/button.js";
import { confirmDialog } from "../ui/dialog.js";
import { field, form, toggle } from "../ui/form.js";
import { setTitle } from "../ui/shell.js";
import { toast, toastError } from "../ui/toast.js";
import { holidaySettings } from "./holiday.js";
import { mailSettings } from "./mail-settings.js";
import { loaded, rowButton, section } from "./parts.js";
import { tokenSettings, webhookSettings } from "./programs.js";
import { account, leave } from "./session.js";
import { signInForm } from "./sign-in-form.js";
import { site } from "./site.js";

await stylesheet(import.meta.url);

const FOR_A_STRANGER = `There is no password: you get a code by mail.${ADMITS === "anyone" ? " A new address makes a new account." : ""}`;
const FOR_A_GUEST =
  "You are a guest, known only to this browser. Add an address, or one that you have used here before, to keep your games on every device and get mail when it is your turn.";

/** @param {PageContext} context */
export default async function accountPage({ query }) {
  setTitle("Account");
  const me = await account().catch((error) => (error.status === 403 ? String(error.message) : Promise.reject(error)));
  if (typeof me === "string") return bannedPage(me);
  const signIn = () => signInForm({ onDone: reloadPage, intro: me ? FOR_A_GUEST : FOR_A_STRANGER });
  const asGuest = ADMITS === "anyone" && button("Continue as a guest", () => becomeGuest().then(reloadPage));
  const sections = me && [
    me.operator && linkButton("The operator’s page", "/operator", { icon: "flag" }),
    profile(me),
    pushSettings(),
    me.email ? site.mail && mailSettings(me) : section("Sign in", signIn()),
    holidaySettings(),
    section("Blocked players", loaded(blocked)),
    forPrograms(me, query.get("show") === "keys"),
    leaving(me),
  ];
  return h(
    "div",
    { class: "account narrow stack" },
    h("h1", {}, "Account"),
    sections ?? [section("Sign in", signIn()), asGuest],
  );
}

/** A banned player can still take their data away, or delete it. @param {string} why */
async function bannedPage(why) {
  const { account: me } = await api.get("/me/export?limit=1");
  const notice = h("p", { class: "notice danger" }, why);
  return h("div", { class: "account narrow stack" }, h("h1", {}, "Account"), notice, leaving(me));
}

/** @param {Me} me */
function profile(me) {
  const name = h("input", { required: true, maxlength: LONGEST_NAME, autocomplete: "nickname", value: me.name });
  async function rename() {
    noteName(await api.patch("/me", { name: name.value }));
    toast("Saved.");
  }
  return section(
    "Profile",
    form({ class: "one-line" }, rename, field("Name", name), button("Save", null)),
    onlineSetting(me),
    linkButton("Ratings and past games", `/p/${me.id}`, { icon: "chart" }),
  );
}

/** Few players need these, so they are folded away, and load when opened. @param {Me} me @param {boolean} isAskedFor */
function forPrograms(me, isAskedFor) {
  const content = h("div", { class: "stack" });
  const hint = h("small", { class: "muted" }, "API keys, tokens and webhooks");
  const ontoggle = () => {
    if (content.hasChildNodes()) return;
    fill(content, llmSettings(), tokenSettings(me), webhookSettings(me));
    if (isAskedFor) element.scrollIntoView();
  };
  const element = h(
    "details",
    { class: "folded", open: isAskedFor || me.bot || me.has_webhook, ontoggle },
    h("summary", { class: "card" }, h("b", {}, "AI models and programs"), hint),
    content,
  );
  return element;
}

/** @param {Me} me */
function onlineSetting(me) {
  /** @param {boolean} wanted */
  async function change(wanted) {
    try {
      await api.patch("/me", { show_online: wanted });
      toast("Saved.");
    } catch (error) {
      toastError(error);
      /** @type {HTMLInputElement} */ (element.control).checked = !wanted;
    }
  }
  const element = toggle(
    "Show when I am online",
    me.show_online,
    change,
    "At tables, in the lobby and on your profile.",
  );
  return element;
}

/** @param {() => Promise<void>} reload */
async function blocked(reload) {
  const players = await allItems("/me/blocks");
  const rows = players.map(({ id, name }) =>
    h(
      "li",
      { class: "row" },
      h("bdi", { class: "grow" }, name),
      rowButton("Unblock", name, () => api.delete(`/me/blocks/${id}`).then(() => reload())),
    ),
  );
  if (rows.length) return h("ul", { class: "list" }, rows);
  return h("p", { class: "muted" }, "Nobody. A player whom you block cannot challenge you or join your tables.");
}

/** A guest cannot sign in again, so is not offered signing out. @param {Me} me */
function leaving(me) {
  const name = () => identity()?.name; // it can have been changed above
  /** @param {"/me" | "/sessions" | "/sessions/current"} path @param {string} farewell */
  async function depart(path, farewell) {
    await leave(path);
    navigate("/");
    toast(farewell);
  }
  async function everywhere() {
    const text = "Every browser is signed out, this one too, and links in your mail stop working. API tokens stay.";
    const sure = await confirmDialog({ title: `Sign ${name()} out everywhere?`, text, action: "Sign out" });
    if (sure) await depart("/sessions", "You are signed out everywhere.");
  }
  async function remove() {
    const text = `The open games of ${name()} (${me.email ?? "a guest"}) are resigned, and the name and messages are removed. This cannot be undone.`;
    const sure = await confirmDialog({ title: `Delete ${name()}’s account?`, text, action: "Delete" });
    if (sure) await depart("/me", `${name()}’s account is deleted.`);
  }
  return section(
    "Your data",
    h(
      "div",
      { class: "ways" },
      me.email && button("Sign out", () => depart("/sessions/current", "You are signed out.")),
      me.email && button("Sign out everywhere", everywhere),
      button("Download my data", download, { icon: "download" }),
      button("Delete my account", remove, { kind: "danger" }),
    ),
  );
}

async function download() {
  // Only the tables come in pages. Every other field of the first page is saved as it is, whatever its name.
  const { items, next, ...rest } = await api.get("/me/export");
  const data = { ...rest, tables: [...items] };
  for (let cursor = next; cursor; ) {
    const page = await api.get(`/me/export?cursor=${cursor}`);
    data.tables.push(...page.items);
    cursor = page.next;
  }
  const href = URL.createObjectURL(new Blob([JSON.stringify(data, null, 2)], { type: "application/json" }));
  h("a", { href, download: "kings-court.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
