import type { ComponentChildren } from "preact";
import { KeepsFocus } from "@/ui/keeps-focus";

/** One of the viewer's own cards. It keeps the keyboard's focus when its controls change. */
export const Card = ({ label, children }: { label: string; children: ComponentChildren }) => (
  <KeepsFocus as="section" class="card stack" aria-label={label}>
    {children}
  </KeepsFocus>
);
