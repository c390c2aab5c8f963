import type { ComponentChildren } from "preact";
import { useFocusKeeper } from "@/ui/focus";

/** One of the viewer's own cards. It keeps the keyboard's focus when its controls change. */
export const Card = ({ label, children }: { label: string; children: ComponentChildren }) => (
  <section class="card stack" aria-label={label} tabIndex={-1} data-keeps-focus ref={useFocusKeeper<HTMLElement>()}>
    {children}
  </section>
);
