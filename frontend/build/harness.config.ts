// Bundles the kernel and the referee apart from the site, for tools/engine/harness.py.

import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { messages } from "./messages.ts";

export default defineConfig({
  plugins: [messages()],
  publicDir: false,
  resolve: { alias: { "@": fileURLToPath(new URL("../src", import.meta.url)) } },
  build: {
    assetsInlineLimit: 0,
    rolldownOptions: {
      input: "src/games/kings-court/kernel/harness.ts",
      preserveEntrySignatures: "strict",
      output: { entryFileNames: "harness.js" },
    },
  },
});
