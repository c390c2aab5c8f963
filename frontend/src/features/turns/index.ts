export { isMyTurn, myTablesQuery } from "./queries";
export { TurnCounter } from "./turn-counter";
export { otherTurn } from "./waiting";
