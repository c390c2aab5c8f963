// What the front page says to a stranger.

/** @import { Child, Game, Showcase } from "../types.js" */
import { GAMES, loadShowcases } from "../games/index.js";
import { h, stylesheet } from "../lib/dom.js";
import { ADMITS } from "../lib/identity.js";
import { linkButton } from "../ui/button.js";

await stylesheet(import.meta.url);

/** @param {Record<string, Showcase>} showcases @param {(id: string, game: Game) => Child} starters */
export function pitchOf(showcases, starters) {
  const [[featured, game], ...others] = Object.entries(GAMES);
  const { pitch, picture } = showcases[featured];
  const [first, second] = pitch?.headline ?? [game.name];
  return [
    h(
      "section",
      { class: "hero" },
      h(
        "div",
        { class: "stack" },
        h("h1", {}, first, second && [" ", h("span", { class: "second-line" }, second)]),
        h("p", { class: "lead" }, pitch && `${pitch.lead} `, game.blurb),
        starters(featured, game),
      ),
      picture(),
    ),
    others.map(([id, other]) => gameCard(other, starters(id, other), showcases[id].picture())),
    h(
      "ul",
      { class: "promises" },
      ADMITS === "anyone" &&
        promise("No sign-up", "Play at once as a guest, with no form to fill in and no password to remember."),
      promise("At your own pace", "Finish in one sitting, or make a move a day and be told when it is your turn."),
      promise(
        "An engine for everyone",
        "It starts gently and goes up to full strength, with hints and takebacks when you want them.",
      ),
    ),
  ];
}

/** For a browser without scripts. `./run generate` writes it out. */
export async function readablePitch() {
  const rules = (/** @type {string} */ id) => h("div", { class: "row" }, linkButton("Read the rules", `/rules/${id}`));
  return h("div", { class: "home stack" }, pitchOf(await loadShowcases(), rules));
}

/** @param {Game} game @param {Child} starters @param {Element} picture */
function gameCard(game, starters, picture) {
  return h(
    "section",
    { class: "card game-card" },
    h("div", { class: "stack" }, h("h2", {}, game.name), h("p", { class: "muted" }, game.blurb), starters),
    picture,
  );
}

/** @param {string} title @param {string} text */
const promise = (title, text) => h("li", {}, h("h2", {}, title), h("p", { class: "muted" }, text));
