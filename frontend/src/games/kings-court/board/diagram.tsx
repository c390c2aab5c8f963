import { t } from "@lingui/core/macro";
import { type Discs, inCourt, parsePosition } from "./notation";
import { type Picture, Scene } from "./scene";

interface DiagramProps extends Pick<Picture, "small" | "flipped" | "arrows" | "highlights"> {
  position: string;
  lastMove?: string | null;
  /** For screen readers. The default names the discs in the court. */
  label?: string;
}

/** A still picture of a position, as wide as its container. */
export function Diagram({ position, lastMove, label, ...marks }: DiagramProps) {
  const { discs } = parsePosition(position);
  return <Scene picture={{ discs, trail: lastMove, ...marks }} role="img" aria-label={label ?? describe(discs)} />;
}

function describe(all: Discs) {
  const discs = [...all]
    .filter(([square]) => inCourt(square))
    .map(([square, color]) => (color === "black" ? t`black ${square}` : t`white ${square}`))
    .join(", ");
  return discs ? t`Board. In the court: ${discs}` : t`Board. In the court: nothing`;
}
