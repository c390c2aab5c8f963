import { hasCompany } from "@/games/shared/seats";
import { load, save } from "@/lib/storage";
import { isFast } from "@/server/clocks";
import { identity, tablePass } from "@/server/identity";
import type { Table } from "@/server/types";

const QUIET_MS = 7 * 86_400_000;

/** Whether being told of turns is worth something at this table, and the player has not lately answered the offer. */
export function isOfferDue(table: Table) {
  const isOneSitting = table.clock && isFast(table); // nobody is mailed about such a game
  if (table.status === "finished" || isOneSitting || !hasCompany(table)) return false;
  return identity() !== null && !tablePass(table.id) && Date.now() - load("offer-declined", 0) > QUIET_MS;
}

export const putOfferOff = () => save("offer-declined", Date.now());
