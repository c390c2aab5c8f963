// All that a search needs, as one download.

export { ActiveSearch } from "./active-search";
export { PairingRoom } from "./room";
export { findOpponent } from "./searcher";
