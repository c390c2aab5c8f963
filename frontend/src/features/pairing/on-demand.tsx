// Every visit loads this, so the search's own code is fetched only when there is a search.

import { load } from "@/lib/storage";
import { lazy } from "@/ui/lazy";
import { LoadingState } from "@/ui/states";

const ActiveSearch = lazy(async () => (await import("./searching")).ActiveSearch, { Failure: () => null });

/** Carries on the stored search, and shows it at the edge of every page. */
export const SearchPill = () => (load("search", null) ? <ActiveSearch /> : null);

/** Stands in for the waiting room of a table that is a search for an opponent. Draws `children` if it is not the player's search. */
export const PairingRoom = lazy(async () => (await import("./searching")).PairingRoom, { Fallback: LoadingState });
