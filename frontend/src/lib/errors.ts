import { t } from "@lingui/core/macro";

/** A failure whose `message` a player can read. `status` is HTTP's, or 0 if no answer came. */
export class UserError extends Error {
  readonly status: number;

  constructor(message: string, status = 400) {
    super(message);
    this.status = status;
  }

  /** Whether the same request may succeed later. */
  get transient() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/** Whether the request was turned down, so that making it again would not help. */
export const isRefusal = (error: unknown): error is UserError & { transient: false } =>
  error instanceof UserError && !error.transient;

/** Whether a script or a stylesheet of the site failed to arrive. Browsers have no error type for that. */
const isMissingCode = (error: unknown) =>
  error instanceof Error && !(error instanceof UserError) && /import|preload/i.test(error.message);

export const isOffline = (error: unknown) => (error instanceof UserError ? error.status === 0 : isMissingCode(error));

export const isAborted = (error: unknown) => error instanceof DOMException && error.name === "AbortError";

/** Words for a player. An error that is the site's own fault also goes to the console. */
export function explain(error: unknown): string {
  if (error instanceof UserError) return error.message;
  if (isMissingCode(error)) return t`Part of the site did not load. Check your connection, then reload the page.`;
  console.error(error);
  return t`Something went wrong on this page. Reloading it should help.`;
}
