import { useState } from "preact/hooks";
import { idempotencyKey } from "./request";

/** Gives the same idempotency key for as long as the body is the same, so that sending again after a lost reply is safe. */
export function repeatKey() {
  let sent: { text: string; headers: ReturnType<typeof idempotencyKey> } | undefined;
  return (body: unknown) => {
    const text = JSON.stringify(body);
    if (sent?.text !== text) sent = { text, headers: idempotencyKey() };
    return sent.headers;
  };
}

/** A `repeatKey` that lasts as long as the component. */
export const useRepeatKey = () => useState(repeatKey)[0];
