import { useQuery } from "@tanstack/preact-query";
import { GAMES } from "./index";
import type { Showcase } from "./types";

async function loadShowcases(): Promise<Record<string, Showcase>> {
  const loading = Object.entries(GAMES).map(async ([id, game]) => [id, (await game.showcase()).showcase]);
  return Object.fromEntries(await Promise.all(loading));
}

export const showcasesQuery = {
  queryKey: ["showcases"],
  queryFn: loadShowcases,
  staleTime: "static",
  gcTime: Infinity,
  structuralSharing: false,
} as const;

/** Each game's showcase by id, as a query, since the code is fetched when first needed. */
export const useShowcases = () => useQuery(showcasesQuery);
