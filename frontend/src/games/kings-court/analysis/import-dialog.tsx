import { plural, t } from "@lingui/core/macro";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { gameOf, pack, unpack } from "@/games/kings-court/study/tree";
import type { Tags } from "@/games/kings-court/study/types";
import { players } from "@/games/kings-court/study/words";
import { navigate } from "@/lib/address";
import { explain } from "@/lib/errors";
import { useChange } from "@/lib/hooks";
import { api } from "@/server/api";
import type { Schemas } from "@/server/types";
import { Button, useAction } from "@/ui/button";
import { Dialog } from "@/ui/dialog";
import { Field, Form, Problem, SubmitButton } from "@/ui/form";
import { toast } from "@/ui/toast";
import { keepNew, type Saved } from "./saved";
import "./entry.css";

type Replay = Schemas["Replay"];
type RecordEntry = Schemas["RecordEntry"];

/** Asks for a record, pasted or as a file, and opens it on the analysis board. */
export function ImportDialog({ onClose }: { onClose(): void }) {
  const text = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const [several, setSeveral] = useState<{ record: Blob; games: RecordEntry[] } | null>(null);
  useChange(several, () => several || text.current?.focus());

  async function send() {
    const file = picker.current?.files?.[0];
    // So that the same file, once mended, can be chosen again.
    if (picker.current) picker.current.value = "";
    // A file goes as bytes, since only the server can tell its encoding.
    const type = file ? "application/octet-stream" : "text/plain;charset=utf-8";
    const record = new Blob([file ?? text.current?.value ?? ""], { type });
    const { games } = await api.post("/games/kings-court/contents", { body: record, refresh: "none" });
    if (games.length > 1) setSeveral({ record, games });
    else await open(record, 1);
  }

  async function open(record: Blob, game: number) {
    const replay = await api.post("/games/kings-court/replay", { query: { game }, body: record, refresh: "none" });
    if (!text.current?.isConnected) return; // the dialog was closed meanwhile
    onClose();
    navigate(keepNew(savedOf(replay)));
    toast(summaryOf(replay));
  }

  return (
    <Dialog title={t`Import a game`} onClose={onClose}>
      <Form class="stack" hidden={several !== null} onSubmit={send}>
        <Field label={t`Paste a record or a position`}>
          <textarea ref={text} autofocus rows={7} placeholder="1. c1xc3 h3xf3 2. b4-c4" spellcheck={false} />
        </Field>
        <div class="row end">
          <input ref={picker} type="file" hidden onChange={(event) => event.currentTarget.form?.requestSubmit()} />
          <Button onClick={() => picker.current?.click()}>{t`Choose a file`}</Button>
          <SubmitButton kind="primary">{t`Import`}</SubmitButton>
        </div>
      </Form>
      {several && (
        <Chooser
          games={several.games}
          onChoose={(game) => open(several.record, game)}
          onBack={() => setSeveral(null)}
        />
      )}
    </Dialog>
  );
}

interface ChooserProps {
  games: RecordEntry[];
  onChoose(game: number): Promise<void>;
  onBack(): void;
}

function Chooser({ games, onChoose, onBack }: ChooserProps) {
  const box = useRef<HTMLDivElement>(null);
  const [problem, setProblem] = useState("");
  const { isBusy, run } = useAction((error) => setProblem(explain(error)));
  const count = games.length;
  useLayoutEffect(() => box.current?.focus(), []);
  useChange(problem, () => box.current?.querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" }));

  function choose(game: number) {
    setProblem("");
    run(() => onChoose(game));
  }

  return (
    <div class="stack" tabIndex={-1} ref={box}>
      <div class="row">
        <p class="grow">
          {plural(count, { one: "There is # game. Choose one.", other: "There are # games. Choose one." })}
        </p>
        <Button icon="back" onClick={onBack}>{t`Back`}</Button>
      </div>
      <Problem text={problem} />
      <ul class="list" aria-label={t`Games`}>
        {games.map((entry) => {
          const [tags, line] = [tagsOf(entry), entry.line];
          return (
            <li key={entry.game} class="analysis-entry">
              <button type="button" aria-disabled={isBusy || undefined} onClick={() => choose(entry.game)}>
                <span>
                  {entry.game}. {players(tags) ?? t`No names`}
                </span>{" "}
                <small class="muted">
                  {[tags.result, tags.date, t`From line ${line}`].filter(Boolean).join(" · ")}
                </small>
              </button>
            </li>
          );
        })}
      </ul>
    </div>
  );
}

/** The tags that are known. */
function tagsOf(game: Replay | RecordEntry): Tags {
  const { black, white, date, result } = game;
  const all = Object.entries({ black, white, date, result, reason: "reason" in game ? game.reason : null });
  return Object.fromEntries(all.filter(([, value]) => value?.match(/[^?*]/)));
}

function savedOf(replay: Replay): Saved {
  const { positions, moves, tree, comment, warnings } = replay;
  const [start, tags] = [positions[0], { ...tagsOf(replay), others: replay.tags }];
  return { ...pack(unpack({ start, tags, comment, tree }, gameOf({ ...tags, start, moves }))), warnings };
}

function summaryOf({ moves, tree }: Replay) {
  const [count, more] = [moves.length, tree.length - moves.length];
  if (!count) return t`Imported the position.`;
  if (!more) return plural(count, { one: "Imported # move.", other: "Imported # moves." });
  return plural(count, {
    one: `Imported # move, and ${more} more in variations.`,
    other: `Imported # moves, and ${more} more in variations.`,
  });
}
