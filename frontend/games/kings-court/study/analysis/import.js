import { api } from "../../../../lib/api.js";
import { fill, h } from "../../../../lib/dom.js";
import { navigate } from "../../../../lib/router.js";
import { plural } from "../../../../lib/words.js";
import { button, whileBusy } from "../../../../ui/button.js";
import { openDialog } from "../../../../ui/dialog.js";
import { field, form } from "../../../../ui/form.js";
import { explain, toast } from "../../../../ui/toast.js";
/** @import { Schemas } from "../../../../types.js" */
/** @import { Replay, Tags } from "../types.js" */
import { players } from "../words.js";
import { gameOf, pack, unpack } from "./tree.js";
import { keepNew } from "./work.js";

/** Asks for a record, pasted or as a file, and opens it on the analysis board. */
export function openImport() {
  const text = h("textarea", { rows: 7, placeholder: "1. c1xc3 h3xf3 2. b4-c4", spellcheck: "false" });
  const picker = h("input", { type: "file", hidden: true });
  const fields = form(
    { class: "stack" },
    send,
    field("Paste a record or a position", text),
    h(
      "div",
      { class: "row end" },
      picker,
      button("Choose a file", () => picker.click()),
      button("Import", null, { kind: "primary" }),
    ),
  );
  const chooser = h("div", { class: "stack", tabindex: -1, hidden: true });
  picker.addEventListener("change", () => fields.requestSubmit());
  const dialog = openDialog("Import a game", fields, chooser);
  text.focus();

  async function send() {
    const file = picker.files?.[0];
    // So that the same file, once mended, can be chosen again.
    picker.value = "";
    // A file goes as bytes, since only the server can tell its encoding.
    const record = new Blob([file ?? text.value], {
      type: file ? "application/octet-stream" : "text/plain;charset=utf-8",
    });
    const { games } = await api.post("/games/kings-court/contents", record);
    if (games.length > 1) offer(record, games);
    else await read(record, 1);
  }

  /** @param {Blob} record @param {Schemas["RecordEntry"][]} games */
  function offer(record, games) {
    const problem = h("p", { class: "notice danger", role: "alert", hidden: true });
    /** @param {unknown} error */
    function refuse(error) {
      fill(problem, explain(error)).hidden = false;
      problem.scrollIntoView({ block: "nearest" });
    }
    const rows = games.map((entry) => {
      const tags = tagsOf(entry);
      const facts = [tags.result, tags.date, `from line ${entry.line}`].filter(Boolean).join(", ");
      const title = h("span", {}, `${entry.game}. `, players(tags) || "No names");
      const choice = h("button", { type: "button" }, title, " ", h("small", { class: "muted" }, facts));
      choice.addEventListener("click", () => whileBusy(choice, () => read(record, entry.game), refuse));
      return h("li", { class: "analysis-entry" }, choice);
    });
    const back = button("Back", () => turnTo(fields), { icon: "back" });
    const head = h(
      "div",
      { class: "row" },
      h("p", { class: "grow" }, `There are ${games.length} games. Choose one.`),
      back,
    );
    turnTo(fill(chooser, head, problem, h("ul", { class: "list", "aria-label": "Games" }, rows)));
  }

  /** @param {HTMLElement} part */
  function turnTo(part) {
    for (const each of [fields, chooser]) each.hidden = each !== part;
    (part === fields ? text : chooser).focus();
  }

  /** @param {Blob} record @param {number} number */
  async function read(record, number) {
    const replay = await api.post(`/games/kings-court/replay?game=${number}`, record);
    if (!dialog.open) return;
    dialog.close();
    navigate(keepNew(savedOf(replay)));
    const more = replay.tree.length - replay.moves.length;
    const what = replay.moves.length ? plural(replay.moves.length, "move") : "the position";
    toast(`Imported ${what}${more ? `, and ${more} more in variations` : ""}.`);
  }
}

/** Those that are known. @param {Replay | Schemas["RecordEntry"]} game @returns {Tags} */
function tagsOf(game) {
  const { black, white, date, result } = game;
  const all = Object.entries({ black, white, date, result, reason: "reason" in game ? game.reason : null });
  return Object.fromEntries(all.filter(([, value]) => value?.match(/[^?*]/)));
}

/** @param {Replay} replay */
function savedOf(replay) {
  const { positions, moves, tree, comment, warnings } = replay;
  const [start, tags] = [positions[0], { ...tagsOf(replay), others: replay.tags }];
  return { ...pack(unpack({ start, tags, comment, tree }, gameOf({ ...tags, start, moves }))), warnings };
}
