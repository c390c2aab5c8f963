import { keepPreviousData, useQuery } from "@tanstack/preact-query";
import { Fragment } from "preact";
import { useState } from "preact/hooks";
import { classes } from "@/lib/browser";
import { api } from "@/server/api";
import { apiQuery } from "@/server/queries";
import type { Schemas } from "@/server/types";
import { Button } from "@/ui/button";
import { ConfirmButton } from "@/ui/dialog";
import { KeepsFocus } from "@/ui/keeps-focus";
import { Loaded } from "@/ui/states";

const [AT_FIRST, STEP, MOST] = [10, 50, 100];
const GONE = ["[removed]", "[deleted]"];

interface Props {
  tableId: string;
  /** Who was reported. */
  playerId: string;
  /** How many lines the chat had then. */
  reportedAt: number;
}

/** The lines round a report, and more on either side when asked. */
export function ReportedChat({ tableId, playerId, reportedAt }: Props) {
  const [[after, until], setRange] = useState([Math.max(0, reportedAt - AT_FIRST), reportedAt + AT_FIRST]);
  const chat = useQuery({
    ...apiQuery("/operator/tables/{table_id}/chat", {
      path: { table_id: tableId },
      query: { after, limit: until - after },
    }),
    placeholderData: keepPreviousData,
  });
  const earlier = Math.max(0, after - STEP);
  const showEarlier = () => setRange([earlier, Math.min(until, earlier + MOST)]);
  const showLater = () => setRange([Math.max(after, until + STEP - MOST), until + STEP]);
  return (
    <KeepsFocus class="stack">
      <Loaded query={chat} heading="h3">
        {({ items, next }) =>
          items.length ? (
            <>
              {after > 0 && (
                <Button kind="quiet" onClick={showEarlier}>
                  Earlier lines
                </Button>
              )}
              <ul class="list lines" aria-label="Chat">
                {items.map((line) => (
                  <Fragment key={line.n}>
                    {line.n === reportedAt + 1 && <li class="muted small">After the report</li>}
                    <Line line={line} tableId={tableId} isTheirs={line.writer?.id === playerId} />
                  </Fragment>
                ))}
              </ul>
              {next && (
                <Button kind="quiet" onClick={showLater}>
                  Later lines
                </Button>
              )}
            </>
          ) : (
            <p class="muted">Nothing was said at that table.</p>
          )
        }
      </Loaded>
    </KeepsFocus>
  );
}

function Line({ line, tableId, isTheirs }: { line: Schemas["WrittenLine"]; tableId: string; isTheirs: boolean }) {
  const { n, text, writer } = line;
  const isGone = GONE.includes(text);
  const question = { title: "Remove this line?", text: `“${text}” will read “[removed]”, for good.`, action: "Remove" };
  const remove = () => api.delete("/operator/tables/{table_id}/chat/{line}", { path: { table_id: tableId, line: n } });
  return (
    <li class={classes("row", isTheirs && "theirs")}>
      <p class="grow">
        <bdi class="muted small">{writer?.name ?? "Someone who left"}</bdi>
        <span class={classes("as-written", isGone && "muted")} dir="auto">
          {text}
        </span>
      </p>
      {!isGone && (
        <ConfirmButton kind="quiet" icon="close" label={`Remove line ${n}`} question={question} onClick={remove} />
      )}
    </li>
  );
}
