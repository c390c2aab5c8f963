// Moves the discs of a scene that is already drawn.

import { holdStill, sleep } from "@/lib/browser";
import type { Hop } from "./notation";
import { centreOf, type Point } from "./scene";

const HOP_MS = 230;

const discOn = (board: Element | null, square: string) => board?.querySelector<SVGGElement>(`[data-disc=${square}]`);

/** Brings in the disc that is drawn at the last hop's end, and fades the discs that it took. */
export async function slide(board: Element | null, hops: Hop[], flipped?: boolean) {
  const { to } = hops[hops.length - 1];
  const mover = discOn(board, to);
  if (!mover || holdStill()) return;
  for (const [index, { captured }] of hops.entries()) {
    if (!captured) continue;
    const victim = enemyOf(mover, centreOf(captured, flipped));
    board?.querySelector(".board-fading")?.append(victim);
    const timing = { delay: (index + 0.5) * HOP_MS, duration: HOP_MS, fill: "both" } as const;
    victim.animate({ opacity: 0, scale: 0.4 }, timing).onfinish = () => victim.remove();
  }
  const end = centreOf(to, flipped);
  const stops = hops.map(({ from }) => centreOf(from, flipped)).map(({ x, y }) => [x - end.x, y - end.y]);
  const lift = hops.length > 1 || Math.abs(stops[0][0] + stops[0][1]) > 100 ? 1.25 : 1;
  const translate = [...stops.map(([dx, dy]) => `${dx}px ${dy}px`), "0 0"];
  const duration = HOP_MS * hops.length;
  mover.animate({ translate, scale: [1, lift, 1] }, { duration, easing: "ease-in-out" });
  await sleep(duration + 50);
}

/** A copy of a disc in the other colour. */
function enemyOf(disc: SVGGElement, { x, y }: Point) {
  const copy = disc.cloneNode(true) as SVGGElement;
  copy.removeAttribute("data-disc");
  for (const color of ["black", "white"]) copy.classList.toggle(color);
  for (const circle of copy.children) {
    circle.setAttribute("cx", String(x));
    circle.setAttribute("cy", String(y));
  }
  return copy;
}

/** Holds a disc at a point, in squares from the top left. Null lets it go. */
export function carry(board: Element | null, square: string, point: Point | null, flipped?: boolean) {
  const [disc, { x, y }] = [discOn(board, square), centreOf(square, flipped)];
  if (disc) disc.style.translate = point ? `${point.x * 100 - x}px ${point.y * 100 - y}px` : "";
}
