import { t } from "@lingui/core/macro";
import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { whoIs } from "@/games/shared/seats";
import { isHidden } from "@/lib/browser";
import { formatMoment } from "@/lib/format";
import type { Schemas, Table } from "@/server/types";
import { changeChat, useChatLog } from "./chat-lines";

/** Whether the end of the chat's latest line is on the screen. */
export const isChatInSight = signal(true);

/** The chat's lines. They count as read only once the end of the latest has been on the screen. */
export function ChatLog({ table }: { table: Table }) {
  const { lines, count } = useChatLog(table);
  const log = useRef<HTMLDivElement>(null);
  const [seen, setSeen] = useState(0);

  useLayoutEffect(() => {
    const end = log.current?.querySelector(".chat-end");
    if (!log.current || !end) return;
    log.current.scrollTop = log.current.scrollHeight;
    const watcher = new IntersectionObserver((entries) => {
      isChatInSight.value = entries[entries.length - 1].isIntersecting;
      if (isChatInSight.peek()) setSeen(count);
    });
    watcher.observe(end);
    return () => watcher.disconnect();
  }, [lines, count, table.muted]);

  useEffect(
    () => () => {
      isChatInSight.value = true;
    },
    [],
  );

  const marked = useRef(0);
  const mayMark = !isHidden.value && table.unread_chat > 0;
  useEffect(() => {
    if (!mayMark || marked.current === seen) return;
    marked.current = seen;
    changeChat(table, { read: seen }).catch(() => {}); // the lines then only stay marked as new
  }, [mayMark, seen]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which the keyboard must be able to do
    <div ref={log} class="chat-log" role="log" aria-label={t`Messages`} tabIndex={0}>
      {lines.map((line) => (
        <Line key={line.n} table={table} line={line} isLast={line === lines.at(-1)} />
      ))}
    </div>
  );
}

function Line({ table, line, isLast }: { table: Table; line: Schemas["ChatLine"]; isLast: boolean }) {
  const { seat, text, at } = line;
  const isMine = seat === table.you;
  const writer = seat === null ? t`Someone who left` : isMine ? t`You` : whoIs(table, seat);
  return (
    <p class={isMine ? "mine" : undefined} title={formatMoment(at)}>
      <bdi class="chat-writer">{writer}</bdi>{" "}
      <span class="chat-text" dir="auto">
        {text}
      </span>
      {isLast && <span class="chat-end" />}
    </p>
  );
}
