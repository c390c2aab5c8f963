// Entering a plan. A board of its own stands in for the table's, and the player moves for both sides, with no engine.

import { t } from "@lingui/core/macro";
import { useRef } from "preact/hooks";
import { positionAfter } from "@/games/kings-court/board/notation";
import { FreeBoard, FreePrompt, MoveBox } from "@/games/kings-court/study/free-board";
import { knownMoves } from "@/games/kings-court/study/referee";
import { whoIs } from "@/games/shared/seats";
import { ApiError } from "@/server/api";
import { Button } from "@/ui/button";
import { toast } from "@/ui/toast";
import { loadDraft, saveDraft } from "./draft";
import { type Line, movesAfter, spelling, startsWith, withLine, withoutBranch } from "./lines";
import { type Planning, savePlan } from "./planning";
import { PlanTree } from "./tree";

/** The plan as it stands, the position on its board, and how a move there changes both. */
function workOf({ table, path, setPath }: Planning) {
  const lines = loadDraft(table) ?? table.plan;
  const position = path.reduce(positionAfter, table.state.position);
  function play(entered: string) {
    const next = [...path, spelling(lines, path, position, entered)];
    if (next.length % 2 === 0) {
      const [reply] = movesAfter(lines, path);
      if (reply && reply !== next.at(-1)) toast(t`This replaces your reply ${reply}.`);
      saveDraft(table, withLine(lines, next));
    }
    setPath(next);
  }
  return { lines, position, play };
}

export function PlanBoard({ planning, flipped }: { planning: Planning; flipped: boolean }) {
  const { table, path, control } = planning;
  const { lines, position, play } = workOf(planning);
  return (
    <FreeBoard
      class="plan-board"
      control={control}
      position={position}
      lastMove={path.at(-1) ?? table.history.at(-1)?.move}
      arrows={movesAfter(lines, path).map((move) => ({ move }))}
      flipped={flipped}
      onMove={play}
    />
  );
}

export function PlanPrompt({ planning }: { planning: Planning }) {
  const { table, path, setPath, control, close } = planning;
  const { lines, position } = workOf(planning);
  const [name, move] = [whoIs(table, table.to_move[0]), path[path.length - 1]];
  const awaitsReply = path.length % 2 === 1;

  function advice() {
    if (knownMoves(position)?.legal_moves.length === 0) return t`The game would end here.`;
    if (awaitsReply) return t`If ${name} plays ${move}, what do you reply?`;
    return move ? t`You reply ${move}. What might ${name} play next?` : t`What might ${name} play?`;
  }

  async function send() {
    if (awaitsReply && !movesAfter(lines, path).length) return toast(t`Choose a reply to ${move}, or go back.`);
    try {
      await savePlan(table, lines);
    } catch (error) {
      if (error instanceof ApiError && error.code === "stale_turn") return; // the table's next news closes the editor
      throw error;
    }
    close();
    toast(lines.length ? t`Your plan is saved.` : t`You have no plan.`);
  }

  return (
    <div class="plan-prompt">
      <FreePrompt control={control} position={position} advice={advice()} />
      <div class="row plan-controls">
        <Button
          icon="back"
          label={t`Back a move`}
          repeats
          disabled={!move}
          onClick={() => setPath(path.slice(0, -1))}
        />
        <Button disabled={!move} onClick={() => setPath([])}>{t`New line`}</Button>
        <Button onClick={close}>{t`Cancel`}</Button>
        <Button kind="primary" onClick={send}>{t`Save`}</Button>
      </div>
    </div>
  );
}

export function PlanPanel({ planning }: { planning: Planning }) {
  const { table, path, setPath } = planning;
  const { lines, position, play } = workOf(planning);
  const branches = useRef<HTMLDivElement>(null);

  function remove(branch: Line) {
    branches.current?.focus({ preventScroll: true }); // the button is about to go
    saveDraft(table, withoutBranch(lines, branch));
    if (startsWith(path, branch.slice(0, -1))) setPath(branch.slice(0, -2));
  }

  return (
    <section class="card stack plan" aria-label={t`Planning`}>
      <h2>{t`Your plan`}</h2>
      <div ref={branches} tabIndex={-1}>
        {!lines.length && (
          <p class="muted">{t`Make their move on the board, then your reply. Go on from there, or start a new line.`}</p>
        )}
        <PlanTree lines={lines}>
          {(words, branch) => (
            <>
              <Button
                kind="quiet"
                aria-current={`${branch}` === `${path}` ? "step" : undefined}
                onClick={() => setPath(branch)}
              >
                {words}
              </Button>
              <Button kind="quiet" icon="close" label={t`Remove: ${words}`} onClick={() => remove(branch)} />
            </>
          )}
        </PlanTree>
      </div>
      <MoveBox position={position} onMove={play} />
    </section>
  );
}
