// Components whose code is fetched when they are first drawn.

import { signal } from "@preact/signals";
import type { ComponentType, VNode } from "preact";
import { ErrorState } from "./states";

export type Lazy<Props> = ((props: Props) => VNode | null) & { preload(): Promise<void> };

interface Options {
  /** Drawn until the code has come. */
  Fallback?: (props: object) => VNode;
  /** Drawn if the code cannot be fetched. The default says so, and offers to reload. */
  Failure?: ComponentType<{ error: unknown }>;
}

// A browser remembers that a module failed to load, so only loading the whole site again can mend that.
const Reload = ({ error }: { error: unknown }) => <ErrorState error={error} onRetry={() => location.reload()} />;

let fetches = 0;
export const isFetchingCode = () => fetches > 0;

/** `const Chat = lazy(async () => (await import("./chat")).Chat)`. It takes no `ref`. */
export function lazy<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  { Fallback, Failure = Reload }: Options = {},
): Lazy<Props> {
  const state = signal<{ Component?: ComponentType<Props>; error?: unknown }>({});
  let loading: Promise<void> | undefined;

  async function fetchCode() {
    fetches++;
    state.value = await load().then(
      (Component) => ({ Component }),
      (error) => ({ error }),
    );
    fetches--;
  }

  function preload() {
    loading ??= fetchCode();
    return loading;
  }

  function LazyComponent(props: Props) {
    preload();
    const { Component, error } = state.value;
    if (Component) return <Component {...props} />;
    if (error) return <Failure error={error} />;
    return Fallback ? <Fallback /> : null;
  }

  return Object.assign(LazyComponent, { preload });
}
