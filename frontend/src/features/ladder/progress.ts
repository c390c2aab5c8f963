// How far a player has come against the engine, and the way on from there.

import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/preact-query";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Level, Showcase } from "@/games/types";
import { load, save } from "@/lib/storage";
import { identity } from "@/server/identity";
import { apiQuery } from "@/server/queries";
import { gamesQuery } from "@/server/site";
import { lastLevel, playEngine, rememberLevel } from "@/server/tables";
import type { Schemas } from "@/server/types";

export type Progress = Schemas["ProgressInfo"];

/** `topics` are for a page that shows whether the player is online. */
export const profileQuery = (id: string, topics?: string[]) =>
  apiQuery("/players/{player_id}", { path: { player_id: id }, topics, pollMs: 60_000 });

/**
 * The viewer's progress by game, or undefined until it has come. A level beaten since this browser last looked, on any
 * device, also raises the level that it offers. One chosen here after that stays.
 */
export function useMyProgress(): Record<string, Progress> | undefined {
  const id = identity()?.id;
  const cameAsNobody = useRef(!id).current; // a new guest has none to wait for
  const { data: profile, isError } = useQuery({ ...profileQuery(id ?? ""), enabled: Boolean(id) });
  const { data: games } = useQuery({ ...gamesQuery(), enabled: Boolean(id) });
  useLayoutEffect(() => {
    if (!(profile && games)) return;
    for (const [game, { best_level: best }] of Object.entries(profile.progress)) {
      const seen = `${profile.id} ${best}`;
      if (load(`climbed.${game}`, "") === seen) continue;
      save(`climbed.${game}`, seen);
      rememberLevel(game, Math.max(lastLevel(game), Math.min(best + 1, games[game]?.top_level ?? 1)));
    }
  }, [profile, games]);
  return profile?.progress ?? (cameAsNobody || isError ? {} : undefined);
}

/** A game need not name its levels. */
export const levelOf = (showcase: Showcase | undefined, level: number): Level =>
  showcase?.levels?.()[level - 1] ?? { name: t`Level ${level}`, line: "" };

export function playLevel(game: string, level: number) {
  rememberLevel(game, level);
  return playEngine(game);
}

/** "3 wins, 1 loss, 0 draws". */
export const resultsOf = ({ wins, losses, draws }: Progress) =>
  t`${plural(wins, { one: "# win", other: "# wins" })}, ${plural(losses, { one: "# loss", other: "# losses" })}, ${plural(draws, { one: "# draw", other: "# draws" })}`;
