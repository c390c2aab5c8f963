import { effect, untracked } from "@preact/signals";

/** Calls `action` now, and whenever a signal that `read` reads changes. The signals that `action` reads do not count. */
export function watch<T>(read: () => T, action: (value: T) => unknown) {
  return effect(() => {
    const value = read();
    untracked(() => action(value));
  });
}
