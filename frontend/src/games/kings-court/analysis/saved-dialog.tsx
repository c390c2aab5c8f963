import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { players } from "@/games/kings-court/study/words";
import { formatDate } from "@/lib/format";
import { Button } from "@/ui/button";
import { Dialog } from "@/ui/dialog";
import { allSaved, type Entry, keep, latestFirst, type Saved, savedLink } from "./saved";
import "./entry.css";

/** Opens or removes the analyses that this browser keeps. A removal can be undone until the dialog is closed. */
export function SavedDialog({ currentId, onClose }: { currentId: string; onClose(): void }) {
  const [removed, setRemoved] = useState<Entry[]>([]);
  const kept = allSaved();
  const isKept = (id: string) => kept.some((entry) => entry.id === id);
  const entries = [...kept, ...removed.filter(({ id }) => !isKept(id))].sort(latestFirst);

  function toggle({ id, saved }: Entry) {
    setRemoved([...removed.filter((entry) => entry.id !== id), ...(isKept(id) ? [{ id, saved }] : [])]);
    keep(id, isKept(id) ? null : saved);
  }

  return (
    <Dialog title={t`Your analyses`} onClose={onClose}>
      <p class="small muted">
        {entries.length ? t`They are kept in this browser alone.` : t`Whatever you try on the board is kept here.`}
      </p>
      <ul class="list">
        {entries.map(({ id, saved }) => (
          <li key={id} class="row analysis-entry">
            {isKept(id) ? (
              <a class="grow" href={savedLink(id)}>
                <span>{titleOf(saved)}</span>
                <small class="muted">{factsOf(saved)}</small>
              </a>
            ) : (
              <p class="grow muted">
                <s>{titleOf(saved)}</s>
                <small>{t`Removed`}</small>
              </p>
            )}
            {id === currentId ? (
              <span class="badge">{t({ message: "Open", context: "The analysis on show" })}</span>
            ) : (
              <Button kind="quiet" onClick={() => toggle({ id, saved })}>
                {isKept(id) ? t`Remove` : t`Undo`}
              </Button>
            )}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

function titleOf({ tags, tree }: Saved) {
  const move = tree[0]?.move;
  return players(tags) ?? (move ? t`From ${move}` : t`A position`);
}

function factsOf({ tree, changed = 0 }: Saved) {
  const [count, when] = [tree.length, formatDate(changed, { dateStyle: "medium", timeStyle: "short" })];
  return plural(count, { one: `# move, ${when}`, other: `# moves, ${when}` });
}
