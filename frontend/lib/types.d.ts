// Finds a request's operation in the generated openapi.d.ts, by its method and a path such as `/tables/${id}?x=1`.

import type { paths } from "./openapi.js";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

export interface Options {
  signal?: AbortSignal;
  headers?: Record<string, string>;
  /** Sends the token that would go to this other path. */
  as?: string;
}

export interface Reply<Data> {
  status: number;
  headers: Headers;
  data: Data;
}

type Segments<Path> = Path extends `${infer First}/${infer Rest}` ? [First, ...Segments<Rest>] : [Path];
type WithoutQuery<Path> = Path extends `${infer Bare}?${string}` ? Bare : Path;
/** Segment by segment, since `/tables/${string}` as a whole would match `/tables/1/misspelt` too. */
type Pattern<Parts> = { [Index in keyof Parts]: Parts[Index] extends `{${string}}` ? string : Parts[Index] };
type Patterns = { [Route in keyof paths]: Pattern<Segments<Route>> };
type Matching<Parts> = { [Route in keyof paths]: Parts extends Patterns[Route] ? Route : never }[keyof paths];
/** A fixed part wins over a parameter, as on the server. */
type RouteOf<Bare> = Bare extends keyof paths ? Bare : Matching<Segments<Bare>>;
type Operation<M extends Method, Path> = NonNullable<paths[RouteOf<WithoutQuery<Path>>][Lowercase<M>]>;

/** `Path` if the API has it under `Prefix`. If not, a complaint, for the compiler to show. */
export type Known<M extends Method, Path, Prefix extends string = ""> = Path extends string
  ? [Operation<M, `${Prefix}${Path}`>] extends [never]
    ? "a path that the API has for this method"
    : Path
  : never;

type Success<Op> = Op extends { responses: infer All } ? All[keyof All & (200 | 201 | 202 | 204)] : never;

/** The JSON or text of a successful reply. */
export type Data<M extends Method, Path> =
  Success<Operation<M, Path>> extends { content: infer Content } ? Content[keyof Content] : unknown;

export type Item<Path> = Data<"GET", Path> extends { items: (infer Each)[] } ? Each : never;

type Payload<Request> = Request extends { content: infer Content }
  ? Content extends { "application/json": infer Json }
    ? Json
    : Blob | undefined
  : undefined;

/** A request's body, which must be there if the operation needs one, and the arguments after it. */
export type BodyAnd<M extends Method, Path, Rest extends unknown[]> = [Operation<M, Path>] extends [never]
  ? [body?: unknown, ...Rest] // so that the complaint is about the path
  : Operation<M, Path> extends { requestBody: { content: { "application/json": infer Json } } }
    ? [body: Json, ...Rest]
    : [body?: Payload<Operation<M, Path>["requestBody"]>, ...Rest];

export type Request = <M extends Method, Path extends string>(
  method: M,
  path: Known<M, Path>,
  ...rest: BodyAnd<M, Path, [options?: Options]>
) => Promise<Reply<Data<M, Path>>>;

type Verb<M extends Method> = <Path extends string>(
  path: Known<M, Path>,
  ...rest: BodyAnd<M, Path, [options?: Options]>
) => Promise<Data<M, Path>>;

export interface Api {
  get<Path extends string>(path: Known<"GET", Path>, options?: Options): Promise<Data<"GET", Path>>;
  post: Verb<"POST">;
  put: Verb<"PUT">;
  patch: Verb<"PATCH">;
  delete: Verb<"DELETE">;
}

/** `Path` if it gives a list, a page at a time. */
export type List<Path> = [Item<Path>] extends [never] ? "the path of a list" : Known<"GET", Path>;

export interface Polling<Data> {
  signal: AbortSignal;
  onData: (data: Data) => unknown;
  onError?: (error: import("./api.js").ApiError) => void;
  /** What the socket must follow: `table:ID`, `player:ID`, `tournament:ID` or `lobby`. A hint on one of them wakes it. */
  topics?: string[];
  /** Chooses the hints that wake it. With no `topics`, they are those of the player's own tables. */
  wakes?: (hint: Partial<Hint>) => boolean;
  /** The least time between requests that hints cause. */
  gapMs?: number;
  /** The least time between polls with a socket. */
  quietMs?: number;
  /** The least time between polls without one. */
  quickestMs?: number;
  /** While this holds, polling without a socket never slows, even in a hidden tab, and with one it waits for no other poller. */
  isUrgent?: () => boolean;
  /** The API path whose token to send, if that is not the polled path's. */
  as?: string;
  /** That of a reply which the caller has just had, so the first poll can wait. */
  etag?: string;
}

export interface Poller {
  /** Whether hints are reaching it. */
  isLive(): boolean;
  /** Asks whether anything has changed, as a hint would make it. */
  look(): void;
  /** Asks again at once, even in a hidden tab. */
  refresh(): void;
  /** After a write: drops any answer on its way, which may be older. Without its reply's ETag, asks again soon. */
  restart(etag?: string): void;
  /** Holds hints back for up to `ms` while a write is on its way, since its reply may answer them. */
  during<Result>(write: Promise<Result>, ms: number): Promise<Result>;
}

/** A message from the socket, or `closed`. A listener gets `following` each time that it begins to hear. */
export interface Hint {
  type: string;
  table_id?: string;
  player_id?: string;
  tournament_id?: string;
  turn?: number;
  etag?: string;
}

export interface Listener {
  /** Without any, it is for the player's own tables. */
  topics?: string[];
  onHint(hint: Hint): unknown;
}

/** A socket, from the request for its address onwards. */
export interface Line {
  token?: string;
  openedAt: number;
  socket?: WebSocket;
  /** Those last asked for. */
  topics?: string[];
  /** The listeners that wait for `following`, while a `follow` is unanswered. */
  asking?: Listener[];
  /** The timer that gives it up, while an answer is due. */
  deadline: number;
  /** The timer of the next ping. */
  ping?: number;
}
