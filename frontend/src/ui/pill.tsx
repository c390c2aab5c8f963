import type { ComponentChildren } from "preact";
import { classes } from "@/lib/browser";
import "./pill.css";

/** A line that stays in sight on every page, and covers nothing of a game. */
export const Pill = ({
  label,
  isUrgent,
  children,
}: {
  label: string;
  isUrgent?: boolean;
  children: ComponentChildren;
}) => (
  <div class={classes("pill", isUrgent && "urgent")} role="status" aria-label={label}>
    {children}
  </div>
);
