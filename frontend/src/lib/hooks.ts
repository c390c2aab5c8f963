import { useLayoutEffect, useReducer, useRef } from "preact/hooks";

/** A ref that always holds the latest value, for callbacks that outlive a render. */
export function useLatest<T>(value: T) {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}

/** Listens on the window while the component is on the page. */
export function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
) {
  const latest = useLatest(listener);
  useLayoutEffect(() => {
    const handle = (event: WindowEventMap[Type]) => latest.current(event);
    addEventListener(type, handle);
    return () => removeEventListener(type, handle);
  }, [type]);
}

/** Calls `action` every `ms` while the component is on the page. With false, never. */
export function useInterval(action: () => void, ms: number | false) {
  const latest = useLatest(action);
  useLayoutEffect(() => {
    const timer = ms === false ? undefined : setInterval(() => latest.current(), ms);
    return () => clearInterval(timer);
  }, [ms]);
}

/** Draws the component again every `ms`, for what depends on the time. With false, never. */
export function useTick(ms: number | false) {
  const [, tick] = useReducer((count: number, _: undefined) => count + 1, 0);
  useInterval(() => tick(undefined), ms);
}

/** Calls `action` after a render in which `value` differs from the last. Never for the first render. */
export function useChange<T>(value: T, action: (before: T) => void) {
  const last = useRef(value);
  useLayoutEffect(() => {
    const before = last.current;
    last.current = value;
    if (!Object.is(before, value)) action(before);
  });
}
