import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { api } from "@/server/api";
import { guestName, LONGEST_NAME } from "@/server/guest";
import type { Schemas } from "@/server/types";
import { Button } from "@/ui/button";
import { ConfirmButton, DialogButton } from "@/ui/dialog";
import { Field } from "@/ui/form";
import { FormDialog } from "@/ui/form-dialog";
import { toast } from "@/ui/toast";
import { dayOf, type KnownPlayer, PlayerLink } from "./parts";

async function change({ id }: KnownPlayer, body: Schemas["PlayerChanges"], news: string) {
  await api.patch("/operator/players/{player_id}", { path: { player_id: id }, body });
  toast(news);
}

/** Who a player is, and what the operator can do to them. */
export function PlayerRow({ player }: { player: KnownPlayer }) {
  const { name, email, bot, banned, deleted, created_at } = player;
  const banning = {
    title: `Ban ${name}?`,
    text: "Their games are resigned, which cannot be undone. Their name and chat are hidden until you lift the ban.",
    action: "Ban",
  };
  const ban = () => change(player, { banned: true }, `${name} is banned.`);
  const lift = () => change(player, { banned: false }, `${name} is no longer banned.`);
  return (
    <div class="row known-player">
      <div class="facts">
        <p>
          <b>
            <PlayerLink player={player} />
          </b>{" "}
          {bot && <span class="badge gold">Bot</span>} {banned && <span class="badge danger">Banned</span>}
        </p>
        {!deleted && <p class="muted small">{`${email ?? "A guest"} · since ${dayOf(created_at)}`}</p>}
      </div>
      {!deleted && (
        <div class="row">
          <DialogButton
            aria-label={`Rename ${name}`}
            dialog={(close) => <RenameDialog player={player} onClose={close} />}
          >
            Rename
          </DialogButton>
          {banned ? (
            <Button aria-label={`Unban ${name}`} onClick={lift}>
              Unban
            </Button>
          ) : (
            <ConfirmButton kind="danger" aria-label={`Ban ${name}`} question={banning} onClick={ban}>
              Ban
            </ConfirmButton>
          )}
        </div>
      )}
    </div>
  );
}

function RenameDialog({ player, onClose }: { player: KnownPlayer; onClose(): void }) {
  const [name, setName] = useState(guestName);
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.select(), []);
  const rename = () => change(player, { name }, `${player.name} is now ${name}.`);
  return (
    <FormDialog title={`Rename ${player.name}`} action="Rename" onSubmit={rename} onClose={onClose}>
      <Field label="New name" help="They can change it again. If they go back to the old one, ban them.">
        <input
          ref={input}
          autofocus
          required
          maxLength={LONGEST_NAME}
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </Field>
    </FormDialog>
  );
}
