// Signing this browser in and out.

import { t } from "@lingui/core/macro";
import { batch } from "@preact/signals";
import { explain } from "@/lib/errors";
import { load, save } from "@/lib/storage";
import { api } from "@/server/api";
import { refreshEverything } from "@/server/cache";
import { forgetPasses, identity, noteName, setIdentity, signOut } from "@/server/identity";
import type { Me, Schemas } from "@/server/types";
import { toast } from "@/ui/toast";

/** The sign-in mail that this browser last asked for. */
export interface AskedMail {
  email: string;
  playerId?: string;
  byGuest?: boolean;
  at: number;
}

/** A code, and what spending it in this browser would do. */
export interface Prospect {
  proof: Schemas["SignIn"];
  preview: Schemas["SignInPreview"];
  me: Me | null;
  /** This browser's guest has games that the code cannot take along. */
  strandsGuest: boolean;
  /** How many of the guest's API tokens would stop working. */
  lostTokens: number;
}

/** It is stored, because a phone may reload the page while its owner reads the mail. */
export const askedMail = () => load<AskedMail | null>("sign-in", null);

export const forgetAskedMail = () => save("sign-in", null);

/** The player's account as it is now. Asking also drops a revoked token, which would spoil the next request. */
async function currentAccount() {
  if (!identity()) return null;
  return api.get("/me").catch((error) => (identity() ? Promise.reject(error) : null));
}

export async function askForMail(email: string) {
  const me = await currentAccount();
  await api.post("/sign-in-links", { body: { email }, refresh: "none" });
  save("sign-in", { email, playerId: me?.id, byGuest: !me?.email, at: Date.now() } satisfies AskedMail);
}

/** Finds out what a code would do, without spending it. */
export async function foresee(proof: Schemas["SignIn"]): Promise<Prospect> {
  const me = await currentAccount();
  const preview = await api.post("/sessions/preview", { body: proof, refresh: "none" });
  const isMerge = preview.outcome === "merge";
  const leavesGuest = me !== null && !me.email && !isMerge && preview.player_id !== me.id;
  const strandsGuest = leavesGuest && (await api.get("/me/tables", { query: { limit: 1 } })).items.length > 0;
  const lostTokens = isMerge ? (await api.get("/me/tokens")).items.length : 0;
  return { proof, preview, me, strandsGuest, lostTokens };
}

/** A failure may be a lost reply, which hides a change that was made. */
function refreshAndThrow(error: unknown): never {
  refreshEverything();
  throw error;
}

/** Spends a code, and says what came of it. `newName` is for a new account. */
export async function signIn({ proof, preview: { outcome, email }, strandsGuest }: Prospect, newName = "") {
  // Queries are keyed by token, so the new one fetches everything afresh.
  const session = await api.post("/sessions", { body: proof, refresh: "none" }).catch(refreshAndThrow);
  batch(() => {
    forgetPasses();
    forgetAskedMail();
    // What the guest has yet to send is now the account's.
    if (outcome === "merge") save("merged", { from: identity()?.id, into: session.id });
    setIdentity(session, { keepLast: strandsGuest });
  });
  // Both can be set later, under Account. An older account's time zone may have been chosen, even if it is UTC.
  const nameProblem = outcome === "new_account" && newName ? await rename(newName).catch(explain) : null;
  if (["new_account", "add_address", "claim_guest"].includes(outcome)) await adoptTimeZone().catch(() => {});
  const name = identity()?.name ?? session.name;
  if (nameProblem) toast(t`You are signed in as ${name}, and can change that under Account. ${nameProblem}`);
  else toast(outcome === "change_address" ? t`Your address is now ${email}.` : t`You are signed in as ${name}.`);
}

const rename = async (name: string) => noteName(await api.patch("/me", { body: { name } }));

async function adoptTimeZone() {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  if (timeZone !== "UTC" && (await currentAccount())?.time_zone === "UTC")
    await api.patch("/me", { body: { time_zone: timeZone }, refresh: "later" });
}

/** Ends this browser's session, every session, or the account. */
export async function leave(route: "/sessions/current" | "/sessions" | "/me") {
  // After success the token is dead, so only a failure is worth a refresh.
  await api.delete(route, { refresh: "none" }).catch(refreshAndThrow);
  forgetAskedMail();
  signOut();
}
