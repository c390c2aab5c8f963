// Kings Court, one small position at a time.

import { t } from "@lingui/core/macro";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useBoardControl } from "@/games/kings-court/board/board";
import { speak } from "@/games/kings-court/board/words";
import { FreeBoard, FreePrompt, MoveBox } from "@/games/kings-court/study/free-board";
import { StudyLayout } from "@/games/kings-court/study/layout";
import { finishLesson, keepLessonPlace, lessonPlace } from "@/games/shared/lesson-progress";
import { PlayButton } from "@/games/shared/play-button";
import { setQuery } from "@/lib/address";
import { useChange } from "@/lib/hooks";
import { Button, LinkButton } from "@/ui/button";
import type { PageProps } from "@/ui/page";
import { useTitle } from "@/ui/title";
import { announce } from "@/ui/toast";
import { useAttempt } from "./attempt";
import { lessonSteps, type Step } from "./steps";
import "./lesson.css";

const GAME = "kings-court";

export default function LessonPage({ query }: PageProps) {
  const title = t`Learn Kings Court`;
  useTitle(title);
  const steps = lessonSteps();
  const [index, setIndex] = useState(() => {
    const wanted = query.get("step") ?? lessonPlace(GAME);
    return Math.max(
      0,
      steps.findIndex(({ id }) => id === wanted),
    );
  });
  const [step, next] = [steps[index], steps.at(index + 1)];
  const { position, lastMove, isHinted, verdict, play, onSettled, restart } = useAttempt(step);
  const control = useBoardControl();
  const actions = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => setQuery({ step: index ? step.id : null }), [index]);
  useChange(verdict, () => {
    if (!verdict) return;
    announce(verdict === "right" ? step.praise : step.retry);
    actions.current?.querySelector<HTMLElement>(".button")?.focus();
    if (verdict === "right" && next) keepLessonPlace(GAME, next.id);
    else if (verdict === "right") finishLesson(GAME);
  });

  function turnTo(to: number) {
    setIndex(to);
    restart();
    keepLessonPlace(GAME, to ? steps[to].id : null);
  }

  function showSolution() {
    restart({ isHinted: true });
    const move = speak(step.solution);
    announce(t`Play ${move}.`);
  }

  function retry() {
    restart();
    control.focus();
  }

  const onward = next ? (
    <Button kind="primary" icon="forward" onClick={() => turnTo(index + 1)}>{t`Next`}</Button>
  ) : (
    <>
      <PlayButton game={GAME} />
      <LinkButton href="/pass-and-play">{t`Pass and play`}</LinkButton>
    </>
  );

  return (
    <StudyLayout
      head={
        <>
          <h1 class="visually-hidden">{title}</h1>
          <Intro steps={steps} index={index} />
        </>
      }
      stage={
        <FreeBoard
          control={control}
          position={position}
          lastMove={lastMove}
          isLocked={Boolean(lastMove)}
          highlights={lastMove ? [] : step.rings}
          arrows={isHinted ? [{ move: step.solution }] : []}
          motion="hops"
          onMove={play}
          onSettled={onSettled}
        />
      }
      lead={
        verdict ? (
          <div key="verdict" class="stack lesson-feedback">
            {verdict === "right" ? (
              <p class="notice accent">{step.praise}</p>
            ) : (
              <p class="notice danger">{step.retry}</p>
            )}
            <div ref={actions} class="row study-actions">
              {verdict === "right" ? (
                onward
              ) : (
                <Button kind="primary" icon="undo" onClick={retry}>{t`Try again`}</Button>
              )}
            </div>
          </div>
        ) : (
          <div class="stack lesson-feedback">
            <p class="notice gold">
              <b>{step.task}</b>
            </p>
            <FreePrompt
              control={control}
              position={step.position}
              advice={lastMove ? "" : t`Choose a black disc, then where it goes.`}
            />
          </div>
        )
      }
      side={
        <>
          <div class="row study-links lesson-links">
            {index > 1 && <Button kind="quiet" icon="first" label={t`Start over`} onClick={() => turnTo(0)} />}
            {index > 0 && <Button kind="quiet" icon="back" label={t`Back`} onClick={() => turnTo(index - 1)} />}
            {verdict !== "right" && <Button kind="quiet" icon="bulb" onClick={showSolution}>{t`Show me`}</Button>}
            {verdict !== "right" && next && (
              <Button kind="quiet" icon="forward" onClick={() => turnTo(index + 1)}>{t`Skip`}</Button>
            )}
            <LinkButton kind="quiet" icon="book" label={t`Rules`} href="/rules/kings-court" />
          </div>
          {!lastMove && <MoveBox key={step.id} position={position} onMove={play} />}
        </>
      }
    />
  );
}

/** What a step teaches, and how far into the lesson it is. A new step takes the focus, and is read out. */
function Intro({ steps, index }: { steps: Step[]; index: number }) {
  const step = steps[index];
  const alike = steps.filter(({ habit }) => habit === step.habit);
  const [number, count] = [alike.indexOf(step) + 1, alike.length];
  const heading = useRef<HTMLHeadingElement>(null);
  useChange(index, () => {
    heading.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
    announce(`${step.text} ${step.task}`);
  });
  return (
    <div class="lesson-intro">
      <div class="lesson-pips">
        {steps.map(({ id }, each) => (
          <span key={id} class={each <= index ? "reached" : undefined} />
        ))}
      </div>
      <div class="row">
        <h2 ref={heading} tabIndex={-1}>
          {step.title}
        </h2>
        <p class="small muted">{step.habit ? t`Habit ${number} of ${count}` : t`Rule ${number} of ${count}`}</p>
      </div>
      <p>{step.text}</p>
    </div>
  );
}
