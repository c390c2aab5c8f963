// The mistakes of a reviewed game, each as a puzzle. The address names the one on show.

import { t } from "@lingui/core/macro";
import { useSolver } from "@/games/kings-court/puzzles/solver";
import { analyse } from "@/games/kings-court/study/engine";
import { StudyLayout, StudyTitle } from "@/games/kings-court/study/layout";
import { setQuery } from "@/lib/address";
import { Button, LinkButton } from "@/ui/button";
import { EmptyState } from "@/ui/states";
import { type FinishedGame, mistakesIn, type Review } from "./game";
import { isFlipped } from "./orientation";
import { problemAt } from "./problem";

const NODES = 300_000;

interface Props {
  game: FinishedGame;
  review: Review;
  query: URLSearchParams;
}

export function Retry(props: Props) {
  const isDone = props.review.status === "done";
  const places = isDone ? mistakesIn(props.game, props.review) : [];
  if (places.length) return <Mistakes {...props} places={places} />;
  const text = isDone ? t`The engine found no mistake in this game.` : t`The engine must review the game first.`;
  return (
    <EmptyState heading="h1" icon="chart" title={t`Nothing to retry`} text={text}>
      <LinkButton kind="primary" href={`/review/${props.game.table.id}`}>{t`Go to the review`}</LinkButton>
    </EmptyState>
  );
}

function Mistakes({ game, review, query, places }: Props & { places: number[] }) {
  const { id } = game.table;
  const place = places.find((at) => at >= Number(query.get("retry"))) ?? places[0];
  const [number, count] = [places.indexOf(place) + 1, places.length];
  const next = () => setQuery({ retry: String(places[number]) });
  const problem = problemAt(game, review, place, (position) => analyse(position, NODES));
  const { board, feedback, typing } = useSolver({
    problem: { ...problem, flipped: isFlipped(id) },
    whenDone:
      number < count ? (
        <Button kind="primary" icon="forward" onClick={next}>{t`Next mistake`}</Button>
      ) : (
        <LinkButton kind="primary" href={`/t/${id}`}>{t`Back to the game`}</LinkButton>
      ),
  });
  return (
    <StudyLayout
      head={<StudyTitle title={t`Retry`} caption={t`Mistake ${number} of ${count}`} />}
      stage={board}
      lead={feedback}
      side={
        <>
          <div class="row study-links">
            <LinkButton kind="quiet" href={`/review/${id}?move=${place}`}>{t`Back to the review`}</LinkButton>
            {number < count && <Button kind="quiet" icon="forward" onClick={next}>{t`Skip`}</Button>}
          </div>
          {typing}
        </>
      }
    />
  );
}
