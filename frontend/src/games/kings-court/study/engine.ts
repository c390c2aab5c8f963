// The engine away from a table: the kernel in a worker, or the server where the kernel cannot run.

import { t } from "@lingui/core/macro";
import type { Line, Opinion } from "@/games/kings-court/kernel/kernel";
import type { Question } from "@/games/kings-court/kernel/worker";
import { sleep } from "@/lib/browser";
import { ApiError, api } from "@/server/api";
import { ensurePlayer } from "@/server/guest";
import { askMoves, hasKernel } from "./referee";

export type Patience = "usual" | "longer";

const THINK_MS = { usual: 20_000, longer: 300_000 };
const SERVER_THINK_MS = { usual: 400, longer: 2500 };
/** Someone stepping through a game is not asking the server about every position on the way. */
const SERVER_PAUSE_MS = 250;

let worker: Worker | null = null;
const waiting: ((answer: Opinion | null) => void)[] = [];

/** Ever deeper opinions of a position, until its time is spent or `signal` aborts. A hidden tab does no thinking. */
export async function* ponder(position: string, patience: Patience, signal: AbortSignal): AsyncGenerator<Opinion> {
  const ended = await lineAtEnd(position);
  if (ended) return yield { lines: [ended], depth: 0, canDeepen: false };
  if (!(await hasKernel())) {
    await sleep(SERVER_PAUSE_MS);
    const found = await askServer(position, SERVER_THINK_MS[patience], signal);
    return yield { lines: [found], depth: found.depth, canDeepen: patience === "usual" };
  }
  for (let left = THINK_MS[patience]; left > 0 && !signal.aborted; ) {
    if (document.hidden) {
      await new Promise((shown) => document.addEventListener("visibilitychange", shown, { once: true, signal }));
      continue;
    }
    const began = performance.now();
    const opinion = await askWorker({ position });
    // Waiting for the network to arrive is not thinking.
    left -= Math.min(performance.now() - began, 1000);
    if (opinion.lines.length && !signal.aborted) yield opinion;
    if (!opinion.canDeepen) return;
  }
}

/** The best line that a short search finds. */
export async function analyse(position: string, nodes = 100_000): Promise<Line> {
  const ended = await lineAtEnd(position);
  if (ended) return ended;
  if (!(await hasKernel())) return askServer(position, SERVER_THINK_MS.usual);
  return (await askWorker({ position, nodes })).lines[0];
}

async function lineAtEnd(position: string): Promise<Line | null> {
  const { result } = await askMoves(position);
  if (result === "*") return null;
  const isDrawn = result === "1/2-1/2";
  return { line: [], score: isDrawn ? 0 : -30_000, win_chance: isDrawn ? 0.5 : 0, win_in: isDrawn ? null : 0 };
}

async function askServer(position: string, think_ms: number, signal?: AbortSignal) {
  signal?.throwIfAborted();
  await ensurePlayer();
  return api.post("/games/kings-court/analysis", { body: { position, think_ms }, signal, refresh: "none" });
}

async function askWorker(question: Question): Promise<Opinion> {
  worker ??= startWorker();
  worker.postMessage(question);
  const answer = await new Promise<Opinion | null>((resolve) => waiting.push(resolve));
  if (!answer) throw new ApiError(0, "offline", t`The engine did not load. Check your connection.`);
  return answer;
}

/** A worker that fails is dropped, so that the next question starts afresh. */
function startWorker() {
  const started = new Worker(new URL("../kernel/worker.ts", import.meta.url), { type: "module" });
  function drop() {
    started.terminate();
    worker = null;
    for (const answer of waiting.splice(0)) answer(null);
  }
  started.onmessage = ({ data }) => (data ? waiting.shift()?.(data) : drop());
  started.onerror = drop;
  return started;
}
