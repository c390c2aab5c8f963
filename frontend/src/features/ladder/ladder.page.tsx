// The engine's levels, as a ladder to climb.

import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/preact-query";
import { FIRST_GAME, GameFilter, gameIn } from "@/games/shared/game-filter";
import { mayPlay, SignInToPlay } from "@/games/shared/play-button";
import { useShowcases } from "@/games/showcases";
import type { Showcase } from "@/games/types";
import { gamesQuery } from "@/server/site";
import type { GameFacts } from "@/server/types";
import { Button } from "@/ui/button";
import { Icon } from "@/ui/icon";
import type { PageProps } from "@/ui/page";
import { EmptyState, Loaded, LoadingState } from "@/ui/states";
import { useTitle } from "@/ui/title";
import { levelOf, type Progress, playLevel, resultsOf, useMyProgress } from "./progress";
import { levelsBeaten, RungMarks } from "./rung-marks";
import "./ladder.css";

/** On a phone, without scrolling. */
const RUNGS_IN_SIGHT = 4;

export default function LadderPage({ query }: PageProps) {
  useTitle(t`The ladder`);
  const id = gameIn(query) ?? FIRST_GAME;
  const [games, showcases, progress] = [useQuery(gamesQuery()), useShowcases(), useMyProgress()];
  return (
    <div class="ladder narrow stack">
      <h1>{t`The ladder`}</h1>
      <GameFilter value={id} />
      <Loaded query={games}>
        {(facts) =>
          progress && !showcases.isPending ? (
            <Ladder game={facts[id]} showcase={showcases.data?.[id]} progress={progress[id]} />
          ) : (
            <LoadingState />
          )
        }
      </Loaded>
    </div>
  );
}

function Ladder({ game, showcase, progress }: { game: GameFacts; showcase?: Showcase; progress?: Progress }) {
  if (!game.top_level) return <EmptyState title={t`No ladder`} text={t`The engine does not play this game.`} />;
  const levels = Array.from({ length: game.top_level }, (_, index) => index + 1);
  return (
    <>
      {progress && <MyStanding game={game} progress={progress} />}
      <p class="muted small">
        {t`Beat a level from the start, with no hint or takeback, and it is yours, with all those below it. You may try any level.`}
      </p>
      {!mayPlay() && <SignInToPlay />}
      <ol class="rungs">
        {levels.map((level) => (
          <Rung key={level} game={game.id} showcase={showcase} level={level} best={progress?.best_level ?? 0} />
        ))}
      </ol>
    </>
  );
}

function MyStanding({ game: { id, top_level: top }, progress }: { game: GameFacts; progress: Progress }) {
  const best = progress.best_level;
  const level = best + 1;
  return (
    <section class="card stack ladder-standing" aria-label={t`Your progress`}>
      <p>
        <b>{best === top ? t`You have beaten every level.` : levelsBeaten(best, top)}</b>
        <span class="muted small">{resultsOf(progress)}</span>
      </p>
      <RungMarks best={best} top={top} />
      {best < top && best >= RUNGS_IN_SIGHT && (
        <Button onClick={() => playLevel(id, level)}>{t`Play level ${level}`}</Button>
      )}
    </section>
  );
}

function Rung({ game, showcase, level, best }: { game: string; showcase?: Showcase; level: number; best: number }) {
  const { name, line } = levelOf(showcase, level);
  const [isBeaten, isNext] = [level <= best, level === best + 1];
  return (
    <li class={isBeaten ? "beaten" : undefined} aria-current={isNext ? "step" : undefined}>
      <span class="rung-number">{level}</span>
      <div class="grow">
        <h2 aria-label={isBeaten ? t`${name}, beaten` : undefined}>
          {name}
          {isBeaten && <Icon name="check" />}
        </h2>
        <p class="muted small">{line}</p>
      </div>
      {mayPlay() && (
        <Button
          kind={isNext ? "primary" : "quiet"}
          aria-label={t`Play level ${level}, ${name}`}
          onClick={() => playLevel(game, level)}
        >
          {t`Play`}
        </Button>
      )}
    </li>
  );
}
