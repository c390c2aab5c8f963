import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin } from "vite";
import { messages } from "./build/messages.ts";

/** The server reads the list of pages from the build. */
const routes: Plugin = {
  name: "routes",
  generateBundle() {
    const source = readFileSync(new URL("routes.json", import.meta.url));
    this.emitFile({ type: "asset", fileName: "routes.json", source });
  },
};

export default defineConfig({
  plugins: [messages(), routes],
  resolve: { alias: { "@": fileURLToPath(new URL("src", import.meta.url)) } },
  worker: { format: "es" },
  build: {
    target: ["safari16.4", "chrome111", "firefox114"],
    manifest: "chunks.json",
    assetsInlineLimit: 0, // the content security policy allows no font or script in a data: address
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
  },
});
