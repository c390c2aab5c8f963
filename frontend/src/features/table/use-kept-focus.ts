import { useLayoutEffect } from "preact/hooks";

/** If this render removes the control that has the focus, the page takes the focus, so that the keyboard keeps its place. */
export function useKeptFocus() {
  const focused = document.activeElement;
  useLayoutEffect(() => {
    if (focused && !focused.isConnected && document.activeElement === document.body)
      document.querySelector("main")?.focus({ preventScroll: true });
  });
}
