import { t } from "@lingui/core/macro";
import { mustSignIn } from "@/server/guest";
import { lastLevel, playEngine } from "@/server/tables";
import { Button, LinkButton } from "@/ui/button";

/** Whether the visitor is a player, or may become a guest. On a site with sign-ups closed, a stranger is neither. */
export const mayPlay = () => !mustSignIn();

/** Stands in for whatever would start a game, while `mayPlay()` is false. */
export const SignInToPlay = () => (
  <LinkButton kind="primary" icon="person" href="/sign-in">{t`Sign in to play`}</LinkButton>
);

/** Starts a game against the engine, and says at which level. */
export function PlayButton({ game, isPrimary = true }: { game: string; isPrimary?: boolean }) {
  if (!mayPlay()) return <SignInToPlay />;
  const level = lastLevel(game);
  const caption = t`Level ${level}`;
  return (
    <Button kind={isPrimary ? "primary" : undefined} icon="engine" title={caption} onClick={() => playEngine(game)}>
      {t`Play the engine`}
      <small aria-hidden="true">{`· ${caption}`}</small>
    </Button>
  );
}
