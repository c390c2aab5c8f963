import { t } from "@lingui/core/macro";
import { PairingButtons } from "@/features/pairing";
import { GAMES } from "@/games";
import { mayPlay, PlayButton } from "@/games/shared/play-button";
import { startTable } from "@/server/tables";
import { Button, LinkButton } from "@/ui/button";

/** The ways into one game. `isPrimary` is false where the page has a main button already. */
export function Starters({ game, isPrimary }: { game: string; isPrimary?: boolean }) {
  const { name, links } = GAMES[game];
  const invite = () => startTable({ game, seats: [{ kind: "me" }, { kind: "open" }] });
  const options = mayPlay() ? [{ label: t`Options`, href: `/new?game=${game}` }] : [];
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for a form's controls
    <div class="starters" role="group" aria-label={name}>
      <PlayButton game={game} isPrimary={isPrimary} />
      {mayPlay() && (
        <>
          <Button icon="person" onClick={invite}>{t`Invite a friend`}</Button>
          <PairingButtons game={game} caption={t`Or play someone now`} />
        </>
      )}
      <div class="row">
        {[...links(), ...options].map(({ label, href }) => (
          <LinkButton key={href} kind="quiet" href={href}>
            {label}
          </LinkButton>
        ))}
      </div>
    </div>
  );
}
