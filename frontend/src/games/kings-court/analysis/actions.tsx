import { t } from "@lingui/core/macro";
import { parsePosition } from "@/games/kings-court/board/notation";
import { ExportButton } from "@/games/kings-court/study/export-button";
import { askMoves } from "@/games/kings-court/study/referee";
import { navigate } from "@/lib/address";
import { Button } from "@/ui/button";
import { DialogButton } from "@/ui/dialog";
import { toast } from "@/ui/toast";
import { DetailsDialog } from "./details-dialog";
import { ImportDialog } from "./import-dialog";
import { noHelp, type Permission } from "./live-games";
import { SavedDialog } from "./saved-dialog";
import type { Work } from "./work";

/** What can be done with an analysis as a whole. */
export function Actions({ work, permission }: { work: Work; permission: Permission }) {
  async function playOn() {
    const { position } = work.here;
    if (permission.isBarred ?? (await permission.check())) return toast(noHelp());
    if ((await askMoves(position)).result !== "*") return toast(t`The game is over here. Step back to play on.`);
    navigate(`/new?${new URLSearchParams({ position, color: parsePosition(position).toMove })}`);
  }
  const setUp = () => navigate(`/set-up?${new URLSearchParams({ position: work.here.position })}`);

  return (
    <div class="row study-actions">
      <Button icon="engine" onClick={playOn}>{t`Play on against the engine`}</Button>
      <Button onClick={setUp}>{t`Set up`}</Button>
      <DialogButton dialog={(close) => <ImportDialog onClose={close} />}>{t`Import`}</DialogButton>
      <ExportButton game={() => work.state.value.game} />
      <DialogButton
        dialog={(close) => <DetailsDialog work={work} onClose={close} />}
      >{t`Names and result`}</DialogButton>
      <DialogButton dialog={(close) => <SavedDialog currentId={work.id} onClose={close} />}>
        {t`Your analyses`}
      </DialogButton>
    </div>
  );
}
