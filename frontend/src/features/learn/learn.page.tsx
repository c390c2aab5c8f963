// Every way to learn and study, in one place.

import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { GAMES } from "@/games";
import { Article } from "@/games/shared/article";
import { hasFinishedLesson, lessonPlace } from "@/games/shared/lesson-progress";
import { useShowcases } from "@/games/showcases";
import { LinkButton } from "@/ui/button";
import { Loaded } from "@/ui/states";

export default function LearnPage() {
  const showcases = useShowcases();
  return (
    <Article title={t`Learn`} lead={t`Each lesson takes about two minutes.`}>
      <div class="stack">
        {Object.keys(GAMES).map((id) => (
          <Lesson key={id} game={id} />
        ))}
        <Loaded query={showcases}>
          {(all) =>
            Object.entries(all).map(([id, { practice }]) => {
              if (!practice) return null;
              const [{ text, links }, game] = [practice(), GAMES[id].name];
              return (
                <Topic key={id} title={t`Practise ${game}`} text={text}>
                  {links.map(({ label, ...link }) => (
                    <LinkButton key={link.href} {...link}>
                      {label}
                    </LinkButton>
                  ))}
                </Topic>
              );
            })
          }
        </Loaded>
      </div>
    </Article>
  );
}

function Lesson({ game }: { game: string }) {
  const [isUnderWay, isFinished] = [lessonPlace(game) !== null, hasFinishedLesson(game)];
  const isDone = isFinished && !isUnderWay;
  const badge = isFinished && <span class="badge gold">{t`Lesson finished`}</span>;
  return (
    <Topic title={GAMES[game].name} text={GAMES[game].blurb()} badge={badge}>
      <LinkButton kind={isDone ? undefined : "primary"} href={`/learn/${game}`}>
        {isUnderWay ? t`Continue the lesson` : isDone ? t`Repeat the lesson` : t`Start the lesson`}
      </LinkButton>
      <LinkButton icon="book" href={`/rules/${game}`}>{t`Rules`}</LinkButton>
      <LinkButton
        kind={isDone ? "primary" : undefined}
        icon="engine"
        href={`/ladder?game=${game}`}
      >{t`The ladder`}</LinkButton>
    </Topic>
  );
}

interface TopicProps {
  title: string;
  text: string;
  badge?: ComponentChildren;
  children: ComponentChildren;
}

const Topic = ({ title, text, badge, children }: TopicProps) => (
  <section class="card stack" aria-label={title}>
    <div class="row">
      <h2 class="grow">{title}</h2>
      {badge}
    </div>
    <p class="muted">{text}</p>
    <div class="row">{children}</div>
  </section>
);
