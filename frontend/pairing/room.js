// The waiting room of a player who is looking for an opponent.

/** @import { Table } from "../types.js" */
import { gameName } from "../games/index.js";
import { clockMeaning } from "../lib/clocks.js";
import { h, stylesheet } from "../lib/dom.js";
import { navigate, reloadPage } from "../lib/router.js";
import { watch } from "../lib/storage.js";
import { playEngine } from "../lib/tables.js";
import { clockName, isFast } from "../lib/time.js";
import { button } from "../ui/button.js";
import { setTitle } from "../ui/shell.js";
import { spinner } from "../ui/states.js";
import { adoptSearch, currentSearch, movedTo, stopSearch } from "./search.js";

await stylesheet(import.meta.url);

const MEANWHILE =
  "The search goes on while this site is open, on any page. When someone comes, you are taken to the game.";

/** Null if the player is not searching with this table. @param {Table} table @param {AbortSignal} signal */
export async function pairingRoom(table, signal) {
  if (table.status === "waiting" && isFast(table) && !currentSearch()) adoptSearch(table);
  const { tableId, leaving } = currentSearch() ?? {};
  if (tableId !== table.id && leaving !== table.id) {
    const game = table.result && (await movedTo(table));
    if (game && !signal.aborted) navigate(`/t/${game.id}`, { replace: true });
    return null;
  }
  let isCancelling = false;

  function followSearch() {
    const search = currentSearch();
    if (!search) return isCancelling || reloadPage();
    if (search.tableId && search.tableId !== table.id) navigate(`/t/${search.tableId}`, { replace: true });
  }

  async function cancel() {
    isCancelling = true;
    try {
      if (await stopSearch()) navigate("/lobby", { replace: true });
    } finally {
      isCancelling = false;
    }
  }

  watch("search", followSearch, signal);
  followSearch();
  setTitle("Looking for an opponent");
  return h(
    "div",
    { class: "pairing-room stack" },
    h(
      "header",
      { class: "stack", "data-essential": true },
      spinner(),
      h("h1", {}, "Looking for an opponent"),
      h("p", {}, h("b", {}, `${gameName(table.game)} · ${clockName(table)}`)),
      h("p", { class: "muted" }, clockMeaning(table)),
    ),
    h(
      "div",
      { class: "row" },
      button("Play the engine meanwhile", () => playEngine(table.game), { kind: "primary", icon: "engine" }),
      button("Cancel", cancel),
    ),
    h("p", { class: "muted small" }, MEANWHILE),
  );
}
