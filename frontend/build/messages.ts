// Expands Lingui's macros, and compiles each English message where it stands.
// So a page's English is in that page's chunk, and browsers need no parser of ICU messages.

import { type PluginObj, transformAsync, types } from "@babel/core";
import linguiMacros from "@lingui/babel-plugin-lingui-macro";
import { makeConfig } from "@lingui/conf";
import { compileMessageOrThrow } from "@lingui/message-utils/compileMessage";
import type { Plugin } from "vite";

const linguiConfig = makeConfig(
  {
    locales: ["en"],
    runtimeConfigModule: { i18n: ["@/lib/i18n", "i18n"], Trans: ["@/lib/message", "Message"] },
  },
  { skipValidation: true },
);

/** The macros mark each object that describes a message with an `i18n` comment. */
const compileMessages: PluginObj = {
  visitor: {
    ObjectExpression({ node }) {
      if (!node.leadingComments?.some(({ value }) => /^\W*i18n\W*$/.test(value))) return;
      for (const each of node.properties)
        if (types.isObjectProperty(each) && types.isIdentifier(each.key, { name: "message" }))
          if (types.isStringLiteral(each.value))
            each.value = types.valueToNode(compileMessageOrThrow(each.value.value));
    },
  },
};

export const messages = (): Plugin => ({
  name: "messages",
  enforce: "pre",
  transform: {
    filter: { id: /\/src\/.*\.tsx?$/, code: /@lingui\/\w+\/macro/ },
    async handler(source, filename) {
      const done = await transformAsync(source, {
        filename,
        babelrc: false,
        configFile: false,
        sourceMaps: this.environment.mode === "dev",
        parserOpts: { plugins: filename.endsWith("x") ? ["typescript", "jsx"] : ["typescript"] },
        plugins: [[linguiMacros, { linguiConfig, descriptorFields: "message" }], compileMessages],
      });
      return done?.code ? { code: done.code, map: done.map } : null;
    },
  },
});
