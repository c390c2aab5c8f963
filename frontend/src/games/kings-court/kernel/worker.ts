// Searches away from the page's thread. Each question gets one answer, in order, or null if the engine did not load.

import { downloadNetwork, type Kernel, loadKernel } from "./kernel";

/** Asks for a whole search of so many nodes, or with none, for a moment more of thinking about the position. */
export interface Question {
  position: string;
  nodes?: number;
}

const TABLE_BYTES = 16 << 20;
/** A new position waits at most this long for the last one's thinking to end. */
const MOMENT_SECONDS = 0.06;

async function start() {
  const [kernel, network] = await Promise.all([loadKernel(), downloadNetwork()]);
  kernel?.setNetwork(network);
  kernel?.start(TABLE_BYTES);
  return kernel;
}

const ready = start().catch(() => null);
let considered = "";

function answer(kernel: Kernel, { position, nodes }: Question) {
  if (!nodes && position !== considered) kernel.consider(position);
  considered = nodes ? "" : position;
  return nodes ? kernel.search(position, nodes) : kernel.think(MOMENT_SECONDS);
}

addEventListener("message", async ({ data }: MessageEvent<Question>) => {
  const kernel = await ready;
  try {
    postMessage(kernel && answer(kernel, data));
  } catch (error) {
    reportError(error); // unlike a rejection, this reaches the page
  }
});
