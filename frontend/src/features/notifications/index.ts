import { h } from "preact";
import { lazy } from "@/ui/lazy";
import { hasAskedForPush } from "./state";

export { mayOfferPush } from "./state";

export const PushSettings = lazy(async () => (await import("./settings")).PushSettings);
export const NotifyButton = lazy(async () => (await import("./notify-button")).NotifyButton);

const Upkeep = lazy(async () => (await import("./upkeep")).Upkeep, { Failure: () => null });

/** Looks after this browser's subscription and its notifications, whichever page is open. */
export const PushUpkeep = () => (hasAskedForPush() ? h(Upkeep, {}) : null);
