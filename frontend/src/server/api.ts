// Changing something on the server. Every write refreshes what is on show, in every tab, unless it says otherwise.

import { sleep } from "@/lib/browser";
import { refreshEverything } from "./cache";
import { ApiError, credentialsFor, type RequestOptions, send } from "./request";
import type { Data, Input, Method, PathFor, Rest } from "./types";

export { ApiError };

/** How long a write waits for the refresh that follows it. One slow query must not keep a button busy. */
const LONGEST_WAIT_MS = 3000;

interface WriteOptions extends RequestOptions {
  /**
   * "wait", the default, resolves once the page shows the change. "later" resolves at once, for a write that leads to
   * another page. "none" is for a request that changes nothing that any page shows.
   */
  refresh?: "wait" | "later" | "none";
}

function writer<M extends Exclude<Method, "get">>(method: M) {
  return async <P extends PathFor<M>>(route: P, ...rest: Rest<Input<M, P> & WriteOptions>): Promise<Data<M, P>> => {
    const { refresh = "wait", ...input } = (rest[0] ?? {}) as WriteOptions;
    try {
      const { data } = await send<Data<M, P>>(method, route, input, credentialsFor(route, input));
      const refreshed = refresh !== "none" && refreshEverything();
      if (refresh === "wait") await Promise.race([refreshed, sleep(LONGEST_WAIT_MS)]);
      return data;
    } catch (error) {
      // A lost reply may hide a write that happened, and a refusal often means that the page was out of date.
      if (refresh !== "none") refreshEverything();
      throw error;
    }
  };
}

/** Each call gives the reply's JSON or text, or throws an ApiError: `api.patch("/me", { body: { name } })`. */
export const api = {
  /** For an action that needs an answer once, such as a download. What a page shows comes from a query. */
  get: async <P extends PathFor<"get">>(route: P, ...[input]: Rest<Input<"get", P> & RequestOptions>) =>
    (await send<Data<"get", P>>("get", route, input, credentialsFor(route, input))).data,
  post: writer("post"),
  put: writer("put"),
  patch: writer("patch"),
  delete: writer("delete"),
};
