import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** A row of buttons that come and go. When the one with the focus goes, the row takes the focus. */
export function ButtonRow({ class: name, children }: { class: string; children: ComponentChildren }) {
  const row = useRef<HTMLDivElement>(null);
  const hadFocus = row.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body) row.current?.focus({ preventScroll: true });
  });
  return (
    <div ref={row} class={`row button-row ${name}`} tabIndex={-1}>
      {children}
    </div>
  );
}
