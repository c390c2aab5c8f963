// The server's C kernel, as WebAssembly. `./run wasm` builds it. This file only carries values in and out.
// The worker is bundled apart from the page, so this file imports no other module.

import type { Schemas } from "@/server/types";
import kernelUrl from "./kernel.wasm?url";
import networkUrl from "./network.gz?url";

// As in engine/kings_court/analysis.py.
const [WIN, DECIDED, SCORE_SCALE] = [30_000, 29_000, 200];
const STANDARD_POSITION = /^(?!\S*\d\d)([bw1-8/]+) ([bw]) (0|[1-9]\d{0,2})$/;

/** A position's legal moves and result. */
export type Moves = Schemas["Moves"];

/** One way to go on, judged for the side to move. */
export type Line = Pick<Schemas["Analysis"], "line" | "score" | "win_chance" | "win_in">;

export interface Opinion {
  /** Best first. Empty until the first depth is finished. */
  lines: Line[];
  depth: number;
  /** Whether thinking on could find more. */
  canDeepen: boolean;
}

/** The mover's discs, the opponent's, and the moves since a capture. */
type Board = [mine: bigint, theirs: bigint, quiet: number];

/** What chalicelib/engine/kings_court/kernel/browser/ exports. Text comes as its address in `memory`. */
type Exports = {
  memory: WebAssembly.Memory;
  _initialize(): void;
  is_possible(...board: Board): number;
  ending(...board: Board): number;
  legal_moves(...board: Board): number;
  network_address(): number;
  network_bytes(): number;
  start(tableBytes: number): number;
  count_leaves(...args: [...Board, depth: number]): bigint;
  search_nodes(...args: [...Board, nodes: bigint]): void;
  consider(...board: Board): void;
  think(seconds: number): number;
  lines_found(): number;
  depth_reached(): number;
  nodes_searched(): number;
  line_score(index: number): number;
  line_moves(index: number): number;
};

/** Null in a browser that cannot run the kernel. Throws if it does not arrive. */
export async function loadKernel(): Promise<Kernel | null> {
  if (!globalThis.WebAssembly) return null;
  const bytes = await (await download(kernelUrl)).arrayBuffer();
  if (!WebAssembly.validate(bytes)) return null;
  const { instance } = await WebAssembly.instantiate(bytes, { wasi_snapshot_preview1: { clock_time_get } });
  const c = instance.exports as Exports;

  function clock_time_get(_clock: number, _precision: bigint, address: number) {
    new DataView(c.memory.buffer).setBigUint64(address, BigInt(Math.round(performance.now() * 1e6)), true);
    return 0;
  }

  c._initialize();
  return new Kernel(c);
}

/** The weights of the engine's network, which a search needs. */
export async function downloadNetwork() {
  const unpacked = (await download(networkUrl)).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}

async function download(url: string) {
  const reply = await fetch(url);
  if (!reply.ok) throw new TypeError(`Failed to import ${url}`);
  return reply;
}

export class Kernel {
  readonly #c: Exports;

  constructor(exports: Exports) {
    this.#c = exports;
  }

  /** As `GET /games/kings-court/moves` answers. Undefined unless the position is possible, and in standard notation. */
  judge(position: string): Moves | undefined {
    const board = readBoard(position);
    if (!board || !this.#c.is_possible(...board)) return undefined;
    const [reason = null] = this.#wordsAt(this.#c.ending(...board));
    const loss = position.includes(" b ") ? "0-1" : "1-0";
    const result = reason === null ? "*" : reason === "no_captures" ? "1/2-1/2" : loss;
    return { legal_moves: this.#wordsAt(this.#c.legal_moves(...board)).sort(), position, move: null, result, reason };
  }

  perft(position: string, depth: number) {
    return Number(this.#c.count_leaves(...boardOf(position), depth));
  }

  setNetwork(weights: Uint8Array) {
    if (weights.length !== this.#c.network_bytes()) throw new Error("The network does not fit the kernel");
    new Uint8Array(this.#c.memory.buffer).set(weights, this.#c.network_address());
  }

  /** Makes a searcher with an empty transposition table. */
  start(tableBytes: number) {
    if (!this.#c.start(tableBytes)) throw new RangeError("There is no memory for the search");
  }

  /** Turns to a position in which the game is not over. */
  consider(position: string) {
    this.#c.consider(...boardOf(position));
  }

  /** Thinks on about the position last considered. */
  think(seconds: number) {
    return this.#opinion(Boolean(this.#c.think(seconds)));
  }

  /** The same search as the server's. */
  search(position: string, nodes: number) {
    this.#c.search_nodes(...boardOf(position), BigInt(nodes));
    return { ...this.#opinion(false), nodes: this.#c.nodes_searched() };
  }

  #wordsAt(address: number): string[] {
    const rest = new Uint8Array(this.#c.memory.buffer, address);
    return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0))).match(/\S+/g) ?? [];
  }

  #opinion(canDeepen: boolean): Opinion {
    const lineAt = (index: number) => judged(this.#wordsAt(this.#c.line_moves(index)), this.#c.line_score(index));
    const lines = Array.from({ length: this.#c.lines_found() }, (_, index) => lineAt(index));
    return { lines, depth: this.#c.depth_reached(), canDeepen };
  }
}

/** Undefined unless the position is in standard notation. */
function readBoard(position: string): Board | undefined {
  const [, discs = "", mover, quiet] = STANDARD_POSITION.exec(position) ?? [];
  const ranks = discs.replace(/\d/g, (run) => ".".repeat(Number(run))).split("/");
  if (ranks.length !== 8 || ranks.some((rank) => rank.length !== 8)) return undefined;
  const sides = [0n, 0n];
  // The text begins at a8, and the bits at a1.
  for (const [bit, cell] of [...ranks.reverse().join("")].entries())
    if (cell !== ".") sides[cell === mover ? 0 : 1] |= 1n << BigInt(bit);
  return [sides[0], sides[1], Number(quiet)];
}

function boardOf(position: string) {
  const board = readBoard(position);
  if (!board) throw new RangeError(`Not a position: ${position}`);
  return board;
}

function judged(line: string[], score: number): Line {
  if (Math.abs(score) <= DECIDED)
    return { line, score, win_chance: 1 / (1 + Math.exp(-score / SCORE_SCALE)), win_in: null };
  const win_in = Math.sign(score) * Math.ceil((WIN - Math.abs(score)) / 2);
  return { line, score, win_chance: Number(score > 0), win_in };
}
