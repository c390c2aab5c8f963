import type { HTMLAttributes } from "preact";
import { useFocusKeeper } from "./focus";

/** A box that takes the keyboard's focus when the focused control in it is removed. */
export const KeepsFocus = (props: Omit<HTMLAttributes<HTMLDivElement>, "ref">) => (
  <div {...props} ref={useFocusKeeper()} tabIndex={-1} data-keeps-focus />
);
