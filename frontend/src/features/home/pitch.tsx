// What the front page says to a newcomer.

import { t } from "@lingui/core/macro";
import type { ComponentChildren, ComponentType } from "preact";
import { GAMES } from "@/games";
import type { Showcase } from "@/games/types";
import { LinkButton } from "@/ui/button";
import "./pitch.css";

interface Props {
  showcases: Record<string, Showcase>;
  /** The ways into one game. */
  Starters: ComponentType<{ game: string }>;
  admitsGuests?: boolean;
  /** Follows the featured game. */
  children?: ComponentChildren;
}

export function Pitch({ showcases, Starters, admitsGuests, children }: Props) {
  const [[featured, game], ...others] = Object.entries(GAMES);
  const { pitch, Picture } = showcases[featured];
  const words = pitch?.();
  return (
    <>
      <section class="hero">
        <div class="stack">
          <h1>
            {words?.headline[0] ?? game.name} <span class="second-line">{words?.headline[1]}</span>
          </h1>
          <p class="lead">
            {words?.lead} {game.blurb()}
          </p>
          <Starters game={featured} />
        </div>
        <Picture />
      </section>
      {children}
      {others.map(([id, { name, blurb }]) => {
        const { Picture } = showcases[id];
        return (
          <section key={id} class="card game-card">
            <div class="stack">
              <h2>{name}</h2>
              <p class="muted">{blurb()}</p>
              <Starters game={id} />
            </div>
            <Picture />
          </section>
        );
      })}
      <ul class="promises">
        {admitsGuests && (
          <Benefit
            title={t`No sign-up`}
            text={t`Play at once as a guest, with no form to fill in and no password to remember.`}
          />
        )}
        <Benefit
          title={t`At your own pace`}
          text={t`Finish in one sitting, or make a move a day and be told when it is your turn.`}
        />
        <Benefit
          title={t`An engine for everyone`}
          text={t`It starts gently and goes up to full strength, with hints and takebacks when you want them.`}
        />
      </ul>
    </>
  );
}

const Benefit = ({ title, text }: { title: string; text: string }) => (
  <li>
    <h2>{title}</h2>
    <p class="muted">{text}</p>
  </li>
);

const RulesLink = ({ game }: { game: string }) => (
  <div class="row">
    <LinkButton href={`/rules/${game}`}>{t`Read the rules`}</LinkButton>
  </div>
);

/** For a browser without scripts. It is built once for every site, so it promises nothing about guests. */
export const ReadablePitch = ({ showcases }: Pick<Props, "showcases">) => (
  <div class="home stack">
    <Pitch showcases={showcases} Starters={RulesLink} />
  </div>
);
