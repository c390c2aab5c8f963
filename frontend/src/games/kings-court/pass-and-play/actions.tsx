import { t } from "@lingui/core/macro";
import { ExportButton } from "@/games/kings-court/study/export-button";
import { gameOf } from "@/games/kings-court/study/tree";
import type { Sheet } from "@/games/kings-court/study/types";
import { Button } from "@/ui/button";
import { ConfirmButton, Dialog, DialogButton } from "@/ui/dialog";
import { KeepsFocus } from "@/ui/keeps-focus";
import { announce } from "@/ui/toast";

interface Props {
  game: Sheet;
  isOver: boolean;
  /** Null starts a new game. */
  onChange(game: Sheet | null): void;
}

export function Actions({ game, isOver, onChange }: Props) {
  function takeBack() {
    announce(game.result ? t`The game goes on.` : t`The move was taken back.`);
    onChange({ start: game.start, date: game.date, moves: game.result ? game.moves : game.moves.slice(0, -1) });
  }

  const endDialog = (close: () => void) => (
    <Dialog title={t`End the game`} onClose={close}>
      {[
        { label: t`Black resigns`, result: "0-1", reason: "resignation" },
        { label: t`White resigns`, result: "1-0", reason: "resignation" },
        { label: t`Agree a draw`, result: "1/2-1/2", reason: "agreement" },
      ].map(({ label, ...ending }) => (
        <Button key={ending.result} onClick={() => onChange({ ...game, ...ending })}>
          {label}
        </Button>
      ))}
    </Dialog>
  );

  const startAgain = {
    title: t`Start a new game?`,
    text: t`This game will be gone, unless you export its record first.`,
    action: t`New game`,
  };

  return (
    <KeepsFocus class="row button-row study-actions">
      {game.moves.length > 0 && (
        <>
          <Button icon="undo" onClick={takeBack}>{t`Take back`}</Button>
          {!isOver && <DialogButton icon="flag" dialog={endDialog}>{t`End the game`}</DialogButton>}
          <ExportButton icon="download" game={() => gameOf(game)} />
          <ConfirmButton icon="plus" question={startAgain} onClick={() => onChange(null)}>{t`New game`}</ConfirmButton>
        </>
      )}
    </KeepsFocus>
  );
}
