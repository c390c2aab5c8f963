import { t } from "@lingui/core/macro";
import { useLayoutEffect } from "preact/hooks";
import { navigate } from "@/lib/address";
import { isFast } from "@/server/clocks";
import { sound } from "@/ui/sound";
import { callBack } from "@/ui/title";
import { myGames, type Tournament } from "./tournament";

/** The tables that this tab has shown. Whoever has left their table to look at the standings is not sent back. */
export const visited = new Set<string | null>();

/** Takes the player to their game when a fast round begins. */
export function useEscort(tournament: Tournament | undefined) {
  useLayoutEffect(() => {
    const game = tournament && isFast(tournament) && myGames(tournament).find(({ table_id }) => !visited.has(table_id));
    if (!game) return;
    const { table_id, round } = game;
    visited.add(table_id);
    sound("start", { isAlert: true });
    callBack(t`Round ${round} has begun`);
    navigate(`/t/${table_id}`);
  }, [tournament]);
}
