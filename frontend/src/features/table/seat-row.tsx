import { t } from "@lingui/core/macro";
import { PlayerNameField, useName } from "@/games/shared/name-field";
import { SeatLabel } from "@/games/shared/seat-label";
import { isComputer, otherName } from "@/games/shared/seats";
import { playAs } from "@/server/guest";
import { tablePass } from "@/server/identity";
import { request } from "@/server/request";
import { changeTable, engineSeat } from "@/server/tables";
import type { Schemas, Seat, Table } from "@/server/types";
import { Button } from "@/ui/button";
import { DialogButton } from "@/ui/dialog";
import { FormDialog } from "@/ui/form-dialog";
import { Icon } from "@/ui/icon";

interface Props {
  table: Table;
  index: number;
}

/** A seat in the waiting room. */
export function SeatRow({ table, index }: Props) {
  const seat = table.seats[index];
  const note = noteOn(seat);
  return (
    <li class={`row ${seat.kind}`}>
      <Icon name={isComputer(seat) ? "engine" : "person"} />
      <div class="grow">
        <SeatLabel table={table} seat={index} isLinked />
        {note && <small class="muted">{note}</small>}
      </div>
      {index !== table.you && table.host && <HostControl table={table} index={index} />}
      {/* A link in mail cannot rename its player, and must not rename the browser's own. */}
      {index === table.you && !tablePass(table.id) && (
        <DialogButton kind="quiet" dialog={(close) => <RenameDialog onClose={close} />}>{t`Change name`}</DialogButton>
      )}
    </li>
  );
}

function noteOn({ reserved, declined, declined_by: decliner }: Seat) {
  if (reserved) return t`Has yet to answer`;
  if (!declined) return null;
  const name = decliner && otherName(decliner);
  return name ? t`${name} declined` : t`The player who was asked declined`;
}

function HostControl({ table, index }: Props) {
  const { kind, reserved } = table.seats[index];
  const isVacant = kind === "open" && !reserved;
  async function change() {
    const body: Schemas["SeatChange"] = isVacant ? await engineSeat(table.game) : { kind: "open" };
    await changeTable(table, (path) =>
      request("put", "/tables/{table_id}/seats/{seat}", { path: { ...path, seat: index }, body }),
    );
  }
  return (
    <Button kind="quiet" onClick={change}>
      {isVacant ? t`Seat the engine` : t`Free the seat`}
    </Button>
  );
}

function RenameDialog({ onClose }: { onClose(): void }) {
  const [name, setName] = useName();
  return (
    <FormDialog title={t`Change your name`} action={t`Save`} onSubmit={() => playAs(name.trim())} onClose={onClose}>
      <PlayerNameField value={name} onChange={setName} isFocused />
    </FormDialog>
  );
}
