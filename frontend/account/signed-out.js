// Says above every page that the server has ended this browser's session, until the player chooses what to do.

/** @import { Former } from "../types.js" */
import { ApiError, api } from "../lib/api.js";
import { fill, h, stylesheet } from "../lib/dom.js";
import { becomeGuest } from "../lib/guest.js";
import { ADMITS, ended } from "../lib/identity.js";
import { reloadPage } from "../lib/router.js";
import { watch } from "../lib/storage.js";
import { button, linkButton } from "../ui/button.js";
import { asked } from "./session.js";

await stylesheet(import.meta.url);

const element = h("section", { class: "signed-out", "aria-label": "Signed out", hidden: true });

/** The server refuses every dead token alike, so the cause is told from what else is known. @param {Former} player */
export async function whySignedOut({ id, name }) {
  const isGone = await api.get(`/players/${id}`).then(
    () => false,
    (error) => error instanceof ApiError && error.status === 404,
  );
  if (isGone) return `${name} is signed out: that player was deleted, or has joined an account by signing in.`;
  const mail = asked();
  if (mail?.playerId === id && mail.byGuest !== false)
    return `${name} is signed out here, because the sign-in link was opened in another browser. The games are safe.`;
  return `${name} is signed out here, as happens after “Sign out everywhere” on another device.`;
}

const reason = h("p", { role: "alert" });
let explained = "";

function draw() {
  const player = ended();
  element.hidden = !player;
  if (!player) {
    explained = "";
    return;
  }
  if (explained !== player.id) {
    explained = player.id;
    fill(reason, `${player.name} is signed out here.`);
    whySignedOut(player).then((text) => fill(reason, text));
  }
  const table = location.pathname.match(/^\/t\/([\w-]+)/)?.[1];
  const ways = [
    linkButton("Sign in again", table ? `/sign-in?table=${table}` : "/sign-in", { kind: "primary" }),
    ADMITS === "anyone" && button("Be a new guest", () => becomeGuest().then(reloadPage)),
  ];
  const hasForm = ADMITS === "members" || /^\/(sign-in|account)/.test(location.pathname);
  fill(element, h("div", { class: "notice gold row" }, reason, !hasForm && h("div", { class: "row" }, ways)));
}

document.getElementById("page")?.before(element);
addEventListener("popstate", draw);
watch("identity", draw);
watch("ended", draw);
draw();
