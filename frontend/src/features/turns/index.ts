export const TurnCounter = () => null;
/** The id of the first table other than this one that waits for the player. */
export const useOtherTurn = (_tableId: string): string | undefined => undefined;
