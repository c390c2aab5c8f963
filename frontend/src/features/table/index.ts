export const UnsentMoves = () => null;
