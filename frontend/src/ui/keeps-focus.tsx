import type { HTMLAttributes } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

type Props = Omit<HTMLAttributes<HTMLElement>, "ref"> & { as?: "div" | "section" };

/** A box that takes the keyboard's focus when the focused control in it is removed. */
export function KeepsFocus({ as = "div", ...props }: Props) {
  const ref = useRef<HTMLElement>(null);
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
  const Box = as as "section"; // both take the same attributes
  return <Box {...props} ref={ref} tabIndex={-1} data-keeps-focus />;
}
