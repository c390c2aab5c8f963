import type { ComponentChildren } from "preact";

interface Props {
  tone?: "gold" | "accent" | "danger";
  text: string;
  /** The buttons that answer it. */
  children?: ComponentChildren;
}

export const Notice = ({ tone = "gold", text, children }: Props) => (
  <div class={`notice stack ${tone}`}>
    <p role="alert">{text}</p>
    {children && <div class="row">{children}</div>}
  </div>
);
