// Short messages that come and go, and those that only screen readers get.

import { signal } from "@preact/signals";
import { explain, isAborted } from "@/lib/errors";

const TOAST_MS = 3000;
const READING_MS_A_LETTER = 60;
const ANNOUNCEMENTS_KEPT = 10;

interface Note {
  id: number;
  text: string;
}

let lastId = 0;
const current = signal<Note | null>(null);
const announcements = signal<Note[]>([]);
/** An open dialog covers the page's own toasts and hides them from screen readers, so the top one shows them. */
export const openDialogs = signal<object[]>([]);

/** Shows a short message, which screen readers speak too. */
export function toast(text: string) {
  const note = { id: ++lastId, text };
  current.value = note;
  const remove = () => {
    if (current.peek() === note) current.value = null;
  };
  setTimeout(remove, TOAST_MS + READING_MS_A_LETTER * text.length);
}

export function toastError(error: unknown) {
  if (!isAborted(error)) toast(explain(error));
}

/** Says something to screen readers alone. */
export function announce(text: string) {
  announcements.value = [...announcements.peek(), { id: ++lastId, text }].slice(-ANNOUNCEMENTS_KEPT);
}

export function Toasts({ dialog }: { dialog?: object }) {
  const note = openDialogs.value.at(-1) === dialog && current.value;
  return (
    <div id={dialog ? undefined : "toasts"} class="toasts" role="status">
      {note && <p key={note.id}>{note.text}</p>}
    </div>
  );
}

/** Each announcement is a new node, so that none cuts off the last. */
export const Announcements = () => (
  <div id="live" class="visually-hidden" role="log" aria-live="polite">
    {announcements.value.map(({ id, text }) => (
      <p key={id}>{text}</p>
    ))}
  </div>
);
