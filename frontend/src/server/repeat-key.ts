import { useRef } from "preact/hooks";
import { idempotencyKey } from "./request";

/** Gives the same idempotency key for as long as the body is the same, so that sending again after a lost reply is safe. */
export function useRepeatKey() {
  const sent = useRef({ text: "", headers: idempotencyKey() });
  return (body: unknown) => {
    const text = JSON.stringify(body);
    if (sent.current.text !== text) sent.current = { text, headers: idempotencyKey() };
    return sent.current.headers;
  };
}
