// The engine gives no help with a game that is still being played between people.

import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/preact-query";
import { START } from "@/games/kings-court/board/notation";
import { type Game, type Node, pathTo } from "@/games/kings-court/study/tree";
import { isOffline } from "@/lib/errors";
import { identity } from "@/server/identity";
import { listQuery } from "@/server/queries";
import type { Schemas } from "@/server/types";
import { useLastError } from "@/ui/states";

/** A line that has gone on this long is a game of its own, which only began like the live one. */
const LOOKING_AHEAD = 12;

export const noHelp = () => t`This position is from a game that you are still playing, so the engine stays out of it.`;

export interface Permission {
  /** Undefined until the player's games are known. */
  isBarred: boolean | undefined;
  /** Why they are not known. */
  error: unknown;
  /** Fetches the player's games, and gives `isBarred`. */
  check(): Promise<boolean>;
}

/** Whether a node is the present position of one of the player's games against a person, or looks ahead from it. */
export function usePermission(node: Node, game: Game): Permission {
  const isPlayer = identity() !== null;
  const { data, error, refetch } = useQuery({
    ...listQuery("/me/tables", { query: { status: "unfinished" }, isAffectedBy: ({ type }) => type === "table" }),
    select: liveLayouts,
    enabled: isPlayer,
  });
  const lastError = useLastError({ data, error });
  const isIn = (live?: Set<string>) => triedUpTo(node, game).some(({ position }) => live?.has(layout(position)));
  // Someone who is offline cannot be making moves at a table.
  const isKnown = data !== undefined || !isPlayer || isOffline(lastError);
  return {
    isBarred: isKnown ? isIn(data) : undefined,
    error: isKnown ? null : lastError,
    check: async () => isIn((await refetch({ cancelRefetch: false, throwOnError: true })).data),
  };
}

/** The discs and the side to move, without the count toward a draw. */
const layout = (position: string) => position.split(" ").slice(0, 2).join(" ");

function liveLayouts(tables: Schemas["TableSummary"][]) {
  const againstPeople = tables.filter(
    ({ status, seats, you }) =>
      status === "playing" && you !== null && seats.filter((seat) => seat.kind === "player").length > 1,
  );
  const layouts = new Set(againstPeople.flatMap(({ state }) => ("position" in state ? layout(state.position) : [])));
  layouts.delete(layout(START));
  return layouts;
}

/** A node and those just before it, back to where its line left the finished game. */
function triedUpTo(node: Node, { end }: Game) {
  const played = new Set(end && pathTo(end));
  const tried = [node];
  for (let at = node; at.parent && !played.has(at) && tried.length <= LOOKING_AHEAD; at = at.parent)
    tried.push(at.parent);
  return tried;
}
