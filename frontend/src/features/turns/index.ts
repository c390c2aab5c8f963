export { isMyTurn, myTablesQuery } from "./queries";
export { TurnCounter } from "./turn-counter";
export { useOtherTurn } from "./waiting";
