export { findOpponent, PairingButtons } from "./buttons";
export { PairingRoom, SearchPill } from "./on-demand";
