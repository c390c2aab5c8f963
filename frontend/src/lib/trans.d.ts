// The build expands this macro into lib/message.tsx's `Message`, so Lingui's package for React is not installed.
declare module "@lingui/react/macro" {
  import type { ComponentChildren, VNode } from "preact";

  /** Marks a sentence that holds elements: `<Trans>See <a href="/about">About</a>.</Trans>`. A plain one uses `t`. */
  export function Trans(props: { children: ComponentChildren; context?: string; comment?: string }): VNode;
}
