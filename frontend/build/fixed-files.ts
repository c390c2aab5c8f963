// The files of a build that no module imports.

import { readFileSync } from "node:fs";
import { build, minifySync, type Plugin, type Rolldown } from "vite";

const read = (path: string) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");

/** The server reads the list of pages from the build. */
export const routes = (): Plugin => ({
  name: "routes",
  generateBundle() {
    this.emitFile({ type: "asset", fileName: "routes.json", source: read("routes.json") });
  },
});

/** The server finds it in the manifest by its source's path. */
export const bootScript = (path: string): Plugin => ({
  name: "boot-script",
  generateBundle() {
    const source = minifySync(path, read(path), { compress: false }).code;
    this.emitFile({ type: "asset", name: "boot.js", originalFileName: path, source });
  },
});

/** One classic script, at the address from which browsers that already have the service worker fetch its updates. */
export const serviceWorker = (entry: string): Plugin => ({
  name: "service-worker",
  async generateBundle() {
    const { root, resolve, build: options } = this.environment.config;
    const [{ output }] = (await build({
      root,
      configFile: false,
      logLevel: "warn",
      resolve: { alias: resolve.alias },
      build: { target: options.target, write: false, lib: { entry, formats: ["iife"], name: "worker" } },
    })) as Rolldown.RolldownOutput[];
    this.emitFile({ type: "asset", fileName: "service-worker.js", source: output[0].code });
  },
});
