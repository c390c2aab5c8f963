import { load, save } from "@/lib/storage";

/** What a player chooses for this device. */
const DEFAULTS = { theme: "auto", sound: false, alerts: true, confirmMoves: false };

export const preferences = (): typeof DEFAULTS => ({ ...DEFAULTS, ...load("preferences", {}) });

export const setPreferences = (changes: Partial<typeof DEFAULTS>) =>
  save("preferences", { ...preferences(), ...changes });
