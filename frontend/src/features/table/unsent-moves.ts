import { useSignalEffect } from "@preact/signals";
import { keysUnder } from "@/lib/storage";
import { answers } from "@/server/request";

/** Goes on sending, from any page, the moves that an earlier visit or another tab has left. */
export function UnsentMoves() {
  useSignalEffect(() => {
    answers.value; // if the code did not load, it is worth another try once the server answers
    if (!keysUnder("move.").length) return;
    import("./outboxes").then(({ resumeMoves }) => resumeMoves()).catch(() => {}); // else the table's page sends them
  });
  return null;
}
