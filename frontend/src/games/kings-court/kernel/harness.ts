// The kernel and the referee, for tests and benchmarks. tools/engine/harness.py bundles this; the site never imports it.

import { downloadNetwork, loadKernel } from "./kernel";

export { askMoves } from "@/games/kings-court/study/referee";

export const kernel = await loadKernel();
kernel?.setNetwork(await downloadNetwork());
