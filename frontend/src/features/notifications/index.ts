export const PushUpkeep = () => null;
