export const MembersOnly = (_: { problem?: string }) => null;
export const SignedOutNotice = () => null;
/** Offers mail and push at a table with another person. */
export const TurnOffer = (_: { table: import("@/server/types").Table }) => null;
