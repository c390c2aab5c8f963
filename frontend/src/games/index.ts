// The registry of games. Nothing else outside a game's folder imports from it.

import { court } from "./court/game";
import { kingsCourt } from "./kings-court/game";
import type { Game } from "./types";

/** By their ids in the API. The front page features the first. */
export const GAMES: Record<string, Game> = { "kings-court": kingsCourt, court };

/** The server may have a game that the site lacks. */
export const gameName = (id: string) => GAMES[id]?.name ?? id;

/** A pattern for both games' notation, which page translation must leave alone: moves, squares and cards. */
export const NOTATION = "[a-h][1-8](?:[x-][a-h][1-8])*|(?:10|[2-9JQKA])[CDHS]|X[12]";
