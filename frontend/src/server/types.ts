// Short names for the API's types, which `./run generate` writes from its OpenAPI document.

import type { components, paths } from "./openapi";

export type Schemas = components["schemas"];

export type Me = Schemas["Me"];
export type Seat = Schemas["SeatInfo"];
export type HistoryEntry = Schemas["HistoryEntry"];
export type GameFacts = Schemas["GameInfo"];

/** Only a game's own code knows its `state`. */
export interface Table<State = unknown> extends Omit<Schemas["TableView"], "start" | "state"> {
  start: Partial<State>;
  state: State;
}

/** A table in a list. */
export interface TableSummary<Preview = unknown> extends Omit<Schemas["TableSummary"], "state"> {
  state: Preview;
}

export type Method = "get" | "post" | "put" | "patch" | "delete";

/** The paths that take a method, such as "/tables/{table_id}". */
export type PathFor<M extends Method> = {
  [P in keyof paths]: paths[P] extends Record<M, { responses: unknown }> ? P : never;
}[keyof paths];

type Operation<M extends Method, P> = P extends keyof paths ? paths[P][M] : never;
type Content<Reply> = Reply extends { content: infer Types extends object } ? Types[keyof Types] : undefined;

/** The body of a route's successful reply. */
export type Data<M extends Method, P> =
  Operation<M, P> extends { responses: infer All } ? Content<All[keyof All & (200 | 201 | 202 | 204)]> : never;

type Body<Op> = Op extends { requestBody: infer Needed }
  ? { body: Content<Needed> | Blob }
  : Op extends { requestBody?: infer Optional }
    ? { body?: Content<NonNullable<Optional>> | Blob }
    : never;

/** What a route takes: `path`, `query` and `body`, each required only if the route requires it. */
export type Input<M extends Method, P> =
  Operation<M, P> extends infer Op extends { parameters: { path?: unknown; query?: unknown } }
    ? Pick<Op["parameters"], "path" | "query"> & Body<Op>
    : never;

/** A last parameter that can be left out if nothing in it is required. */
export type Rest<Options> = Record<never, never> extends Options ? [options?: Options] : [options: Options];

/** The paths whose replies are pages of a list. */
export type ListPath = {
  [P in PathFor<"get">]: Data<"get", P> extends { items: unknown[]; next?: string | null } ? P : never;
}[PathFor<"get">];

export type Item<P> = Data<"get", P> extends { items: (infer Each)[] } ? Each : never;
