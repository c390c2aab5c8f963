import { t } from "@lingui/core/macro";
import { useEffect, useRef } from "preact/hooks";
import { Article, Section } from "@/games/shared/article";
import { finishLesson } from "@/games/shared/lesson-progress";
import { PlayButton } from "@/games/shared/play-button";
import { LinkButton } from "@/ui/button";
import { Aces, Discard, Draft, Joker, Pairs, Suits, Waiting } from "./pictures";

export default function LessonPage() {
  // The lesson has no steps, so it counts as finished once its end has been in sight.
  const end = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (all) => all.some((each) => each.isIntersecting) && finishLesson("court"),
    );
    if (end.current) observer.observe(end.current);
    return () => observer.disconnect();
  }, []);
  return (
    <Article
      class="picture-lesson"
      title={t`Learn Court`}
      lead={t`Keep a card, pass the rest. The best collection over three rounds wins.`}
      action={<PlayButton game="court" />}
    >
      <Section title={t`1. Pick and pass`}>
        <p>{t`Everyone picks one card in secret. The picks are shown together, and the hands move on to the left until they are empty.`}</p>
        <Draft />
      </Section>
      <Section title={t`2. Pair your face cards`}>
        <p>{t`Two different face cards make a pair. One left alone scores nothing.`}</p>
        <Pairs />
      </Section>
      <Section title={t`3. Finish one pair first`}>
        <p>{t`While a face card waits for its partner, the only face card that you may take is one that completes the pair.`}</p>
        <Waiting />
        <p>{t`If a hand holds nothing that you may take, you still pick a card. It is discarded face up, and scores nothing.`}</p>
        <Discard />
      </Section>
      <Section title={t`4. One Ace is best`}>
        <p>{t`Every further Ace costs you, so leave them for an opponent who has one.`}</p>
        <Aces />
      </Section>
      <Section title={t`5. Win the suits`}>
        <p>{t`Add up your number cards in each suit. The highest total earns 5 points.`}</p>
        <Suits />
      </Section>
      <Section title={t`6. Spend a Joker`}>
        <p>{t`A Joker that you kept earlier buys two cards from a later hand.`}</p>
        <Joker />
      </Section>
      <Section title={t`That is all`}>
        <p>{t`Hands come round again, so remember what you pass: the card that you leave is the card that you give.`}</p>
        <div class="row" ref={end}>
          <PlayButton game="court" />
          <LinkButton icon="book" href="/rules/court">{t`The full rules`}</LinkButton>
        </div>
      </Section>
    </Article>
  );
}
