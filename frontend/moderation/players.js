// Finding a player, renaming and banning them, and inviting new ones.

/** @import { Schemas } from "../types.js" */
import { dayOf, loaded, rowButton, section } from "../account/parts.js";
import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { guestName, LONGEST_NAME } from "../lib/guest.js";
import { setQuery } from "../lib/router.js";
import { badge } from "../pages/players/parts.js";
import { button } from "../ui/button.js";
import { confirmDialog, openDialog } from "../ui/dialog.js";
import { field, form } from "../ui/form.js";
import { toast } from "../ui/toast.js";
import { listed, nameOf } from "./parts.js";

/** @typedef {Schemas["KnownPlayer"]} KnownPlayer */

const LONGEST_SEARCH = 254;

/** Who a player is, and what can be done to them. @param {KnownPlayer} player @param {() => unknown} onChange */
export function playerRow(player, onChange) {
  const { id, name, email, bot, banned, deleted, created_at: since } = player;

  /** @param {Schemas["PlayerChanges"]} changes @param {string} news */
  async function change(changes, news) {
    await api.patch(`/operator/players/${id}`, changes);
    toast(news);
    await onChange();
  }

  function rename() {
    const input = h("input", { required: true, maxlength: LONGEST_NAME, value: guestName() });
    const save = () => change({ name: input.value }, `${name} is now ${input.value}.`).then(() => dialog.close());
    const help = "They can change it again. If they go back to the old one, ban them.";
    const submit = button("Rename", null, { kind: "primary" });
    const dialog = openDialog(`Rename ${name}`, form({ class: "stack" }, save, field("New name", input, help), submit));
    input.select();
  }

  async function ban() {
    const text =
      "Their games are resigned, which cannot be undone. Their name and chat are hidden until you lift the ban.";
    if (await confirmDialog({ title: `Ban ${name}?`, text, action: "Ban" }))
      await change({ banned: true }, `${name} is banned.`);
  }

  const lift = () => change({ banned: false }, `${name} is no longer banned.`);
  return h(
    "div",
    { class: "row known-player" },
    h(
      "div",
      { class: "facts" },
      h(
        "p",
        {},
        h("b", {}, nameOf(player)),
        " ",
        bot && badge("Bot", "gold"),
        " ",
        banned && badge("Banned", "danger"),
      ),
      !deleted && h("p", { class: "muted small" }, `${email ?? "A guest"} · since ${dayOf(since)}`),
    ),
    !deleted &&
      h(
        "div",
        { class: "row" },
        rowButton("Rename", name, rename),
        banned ? rowButton("Unban", name, lift) : rowButton("Ban", name, ban, { kind: "danger" }),
      ),
  );
}

/** @param {URLSearchParams} query @param {AbortSignal} signal */
export const playersView = (query, signal) => [search(query, signal), invitations(signal)];

/** @param {URLSearchParams} query @param {AbortSignal} signal */
function search(query, signal) {
  const input = h("input", { type: "search", required: true, maxlength: LONGEST_SEARCH, value: query.get("q") });
  const results = h("div");

  /** @param {string} text @param {() => unknown} reload */
  function matches(text, reload) {
    const shown = new Set(); // a name that fits twice can be on two pages
    /** @param {KnownPlayer} player */
    function row(player) {
      const item = h("li", { hidden: shown.has(player.id) }, playerRow(player, reload));
      shown.add(player.id);
      return item;
    }
    return listed(`/operator/players?limit=20&q=${encodeURIComponent(text)}`, row, { none: "Nobody fits.", signal });
  }

  function find() {
    const text = input.value.trim();
    setQuery({ q: text || null });
    fill(results, text && loaded((reload) => matches(text, reload)));
  }

  if (input.value) find();
  return section(
    "Find a player",
    form({ class: "one-line" }, find, field("Name, mail address or profile link", input), button("Search", null)),
    results,
  );
}

/** @param {AbortSignal} signal */
function invitations(signal) {
  /** @param {() => Promise<void>} reload */
  async function draw(reload) {
    const input = h("input", { type: "email", required: true, maxlength: LONGEST_SEARCH, autocomplete: "off" });
    async function invite() {
      toast(`${(await api.post("/operator/invitations", { email: input.value })).email} is invited.`);
      await reload();
    }
    /** @param {Schemas["InvitationInfo"]} invitation */
    const row = ({ id, email, expires_at: until }) =>
      h(
        "li",
        { class: "row" },
        h("div", { class: "grow" }, h("p", {}, email), h("p", { class: "muted small" }, `Until ${dayOf(until)}`)),
        rowButton("Withdraw", email, () => api.delete(`/operator/invitations/${id}`).then(() => reload())),
      );
    const [site, waiting] = await Promise.all([
      api.get("/site", { signal }),
      listed("/operator/invitations?limit=50", row, { none: "No invitation is waiting.", signal }),
    ]);
    const need = site.sign_ups ? "open, so nobody needs one" : "closed, so a new player needs one";
    const effect = site.mail
      ? "An invitation is mailed, and lets that address make an account."
      : "This site sends no mail, so an invitation reaches nobody. The command “kingscourt sign-in-link ADDRESS” prints a link for you to hand over.";
    return [
      h("p", { class: "muted" }, `${effect} Sign-ups are ${need}.`),
      site.mail && form({ class: "one-line" }, invite, field("Mail address", input), button("Invite", null)),
      waiting,
    ];
  }
  return section("Invitations", loaded(draw));
}
