// Offers to tell a player of their turns when that is worth something to them: at a table with another person.

/** @import { Session } from "../types.js" */
import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { identity, tablePass } from "../lib/identity.js";
import { reloadPage } from "../lib/router.js";
import { load, save } from "../lib/storage.js";
import { pushSupport } from "../notifications/support.js";
import { button } from "../ui/button.js";
import { toast } from "../ui/toast.js";

const QUIET_MS = 7 * 86_400_000;
const INTRO = "It keeps your games on every device. Turns are mailed only if they wait, and at most once an hour.";

/** An element that fills itself in if there is something to offer. @param {Session} session */
export function turnOffer(session) {
  const { table } = session;
  const element = h("section", { class: "card stack", "aria-label": "Being told", hidden: true });
  session.subscribe(() => {
    if (session.table.result) element.hidden = true;
  });

  async function add() {
    (await import("./sign-in-form.js")).signInDialog("Add your address", { intro: INTRO, onDone: reloadPage });
  }

  async function notify() {
    if (pushSupport() === "home-screen") return (await import("../notifications/home-screen.js")).explainHomeScreen();
    const asked = Notification.requestPermission();
    await (await import("../notifications/device.js")).turnOn(asked);
    toast("Notifications are on.");
    save("offer-declined", Date.now());
    element.hidden = true;
  }

  function decline() {
    save("offer-declined", Date.now());
    element.hidden = true;
    toast("You can do this later, under Account.");
  }

  async function offer() {
    const byMail = !(await api.get("/me")).email && (await import("./site.js")).site.mail;
    const byPush = ["ready", "home-screen"].includes(pushSupport()) && !load("push", null) && !load("push-off", null);
    if (!(byMail || byPush) || session.table.result) return;
    const buttons = [
      byPush && button("Notify me", notify),
      byMail && button("Add my address", add),
      button("Not now", decline, { kind: "quiet" }),
    ];
    for (const each of buttons) if (each) each.style.flexGrow = "1";
    const means = [byPush && "a notification", byMail && "a mail"].filter(Boolean).join(" or ");
    fill(element, h("p", {}, `Get ${means} when it is your turn.`), h("div", { class: "row" }, buttons)).hidden = false;
  }

  if (tablePass(table.id) || !identity()) return element;
  // It is an extra, so a failure only leaves it out.
  if (table.status !== "finished" && Date.now() - load("offer-declined", 0) > QUIET_MS) offer().catch(() => {});
  return element;
}
