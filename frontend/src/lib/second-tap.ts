// The second half of a double tap or click does nothing, whatever has come under the finger meanwhile.
// Controls that are meant to be tapped in quick succession lie within an element marked `data-repeats`.

const CONTROLS = "a, button, label, select, summary, [type=checkbox], [type=radio]";
// A browser counts a mouse's clicks by the player's own settings, but not every browser counts taps.
const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 30;

interface Press {
  x: number;
  y: number;
  at: number;
  isMouse: boolean;
  onControl: boolean;
  repeats: boolean;
}

export function ignoreSecondTaps() {
  let first: Press | undefined;
  let second: Press | undefined;

  function press({ target, clientX: x, clientY: y, timeStamp: at, pointerType }: PointerEvent) {
    const element = target as Element;
    const onControl = element.matches("dialog") || Boolean(element.closest(CONTROLS)); // a backdrop closes its dialog
    const repeats = Boolean(element.closest("[data-repeats]"));
    [first, second] = [second, { x, y, at, isMouse: pointerType === "mouse", onControl, repeats }];
  }

  /** `detail` is 0 for a click by keyboard. */
  function isSecondTap({ detail }: MouseEvent) {
    if (!(detail && first?.onControl && second?.onControl) || (first.repeats && second.repeats)) return false;
    if (second.isMouse) return detail > 1;
    return second.at - first.at < DOUBLE_TAP_MS && Math.hypot(second.x - first.x, second.y - first.y) < DOUBLE_TAP_PX;
  }

  function filter(event: MouseEvent) {
    if (!isSecondTap(event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.type === "click") first = undefined; // a screen reader's next click may come with no press
  }

  addEventListener("pointerdown", press, true);
  addEventListener("pointercancel", () => (second = undefined), true); // it was a scroll
  addEventListener("mousedown", filter, true);
  addEventListener("click", filter, true);
}
