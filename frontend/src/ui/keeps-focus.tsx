import type { HTMLAttributes } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** A box that takes the keyboard's focus when the control in it that had the focus is no longer drawn. */
export function KeepsFocus(props: Omit<HTMLAttributes<HTMLDivElement>, "ref">) {
  const box = useRef<HTMLDivElement>(null);
  const hadFocus = box.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body) box.current?.focus({ preventScroll: true });
  });
  return <div {...props} ref={box} tabIndex={-1} data-keeps-focus />;
}
