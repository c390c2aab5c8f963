import { useLayoutEffect, useRef } from "preact/hooks";

/** A ref for a box with `tabIndex={-1}`, which takes the keyboard's focus when the focused control in it is removed. */
export function useFocusKeeper<Box extends HTMLElement = HTMLDivElement>() {
  const ref = useRef<Box>(null);
  useLayoutEffect(() => {
    const box = ref.current;
    if (!box) return;
    let focused: Node | null = null;
    box.addEventListener("focusin", ({ target }) => {
      focused = target as Node;
    });
    const observer = new MutationObserver(() => {
      if (!focused || focused.isConnected) return;
      focused = null;
      if (document.activeElement === document.body) box.focus({ preventScroll: true });
    });
    observer.observe(box, { childList: true, subtree: true });
    return () => observer.disconnect();
  }, []);
  return ref;
}
