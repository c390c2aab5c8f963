import { t } from "@lingui/core/macro";
import { RecordDialog } from "@/games/shared/record-dialog";
import { DialogButton } from "@/ui/dialog";
import type { IconName } from "@/ui/icon";
import { recordOf } from "./record";
import { useMoves } from "./referee";
import { type Game, lastOf, mainLine } from "./tree";

export const ExportButton = ({ game, icon }: { game(): Game; icon?: IconName }) => (
  <DialogButton icon={icon} dialog={(close) => <Export game={game()} onClose={close} />}>{t`Export`}</DialogButton>
);

function Export({ game, onClose }: { game: Game; onClose(): void }) {
  const { moves } = useMoves(lastOf(mainLine(game)).position);
  return <RecordDialog text={recordOf(game, moves)} fileName="kings-court.txt" onClose={onClose} />;
}
