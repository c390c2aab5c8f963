export { UnsentMoves } from "./unsent-moves";
