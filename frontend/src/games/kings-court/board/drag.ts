import { useRef } from "preact/hooks";
import type { Input } from "./entry";
import type { Point } from "./scene";

/** In squares. A finger that moves less is still tapping. */
const DRAG_DISTANCE = 0.4;

interface DragOptions {
  /** As they lie on the screen, from the top left. */
  squares: string[];
  movable: Set<string>;
  onInput(input: Input): void;
  onCarry(square: string, point: Point | null): void;
}

type GridEvent = PointerEvent & { currentTarget: HTMLElement };

/** In squares from the top left. */
function pointOf({ clientX, clientY, currentTarget }: GridEvent): Point {
  const { left, top, width } = currentTarget.getBoundingClientRect();
  return { x: (8 * (clientX - left)) / width, y: (8 * (clientY - top)) / width };
}

/** The grid's listeners for dragging a disc. A click follows every drag, and `hasJustEnded` tells that click from a tap. */
export function useDrag({ squares, movable, onInput, onCarry }: DragOptions) {
  const held = useRef<{ square: string; start: Point; stroke: string[] } | null>(null);
  const isLifted = useRef(false);

  /** Adds the square at a point to a stroke, and says whether there is one. Going back to a square rubs out what followed it. */
  function trace(stroke: string[], { x, y }: Point) {
    if (x < 0 || x >= 8 || y < 0 || y >= 8) return false;
    const square = squares[8 * Math.floor(y) + Math.floor(x)];
    if (stroke.includes(square)) stroke.length = stroke.indexOf(square);
    stroke.push(square);
    return true;
  }

  function onPointerDown(event: GridEvent) {
    if (!event.isPrimary || event.button !== 0) return;
    const cell = event.target as HTMLElement;
    const square = cell.dataset.square ?? "";
    isLifted.current = false;
    held.current = movable.has(square) ? { square, start: pointOf(event), stroke: [square] } : null;
    if (held.current) cell.setPointerCapture(event.pointerId);
  }

  function onPointerMove(event: GridEvent) {
    if (!held.current || !event.isPrimary) return;
    const [{ square, start, stroke }, point] = [held.current, pointOf(event)];
    trace(stroke, point);
    if (!isLifted.current && Math.hypot(point.x - start.x, point.y - start.y) > DRAG_DISTANCE) {
      isLifted.current = true;
      onInput({ type: "lift", square });
    }
    if (isLifted.current) onCarry(square, point);
  }

  function release(event: GridEvent) {
    if (!event.isPrimary) return;
    if (held.current && isLifted.current) {
      const { square, stroke } = held.current;
      onCarry(square, null);
      if (event.type === "pointerup" && trace(stroke, pointOf(event))) onInput({ type: "drop", stroke });
    }
    held.current = null;
  }

  return {
    listeners: { onPointerDown, onPointerMove, onPointerUp: release, onPointerCancel: release },
    hasJustEnded: () => isLifted.current,
  };
}
