import { renderToString } from "preact-render-to-string";
import { expect, test } from "vitest";
import { Diagram } from "./diagram";

test("a diagram is drawn without a browser, and needs no style attribute", () => {
  const markup = renderToString(
    <Diagram position="8/8/5w2/8/5b2/8/8/b7 w 0" lastMove="d4xf4" arrows={[{ move: "f6-f5" }]} />,
  );
  expect(markup).toContain('aria-label="Board. In the court: white f6, black f4"');
  expect(markup.match(/data-disc=/g)).toHaveLength(3);
  expect(markup).toContain('translate="no"');
  expect(markup).not.toContain("style");
});
