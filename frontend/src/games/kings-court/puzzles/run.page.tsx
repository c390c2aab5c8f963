// One puzzle after another, each to suit the player's rating: of any kind, or of one goal or theme.

import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/preact-query";
import { useState } from "preact/hooks";
import { UserError } from "@/lib/errors";
import { Button } from "@/ui/button";
import type { PageProps } from "@/ui/page";
import { Loaded } from "@/ui/states";
import { PuzzleScreen, usePuzzlePage } from "./screen";
import { nextPuzzle, type Puzzle, type Topic } from "./stock";
import { goals, themes } from "./topics";

function topicIn(query: URLSearchParams): { topic: Topic; title: string } {
  const { goal, theme }: Topic = Object.fromEntries(query);
  if (theme && Object.hasOwn(themes(), theme)) return { topic: { theme }, title: themes()[theme].name };
  if (goal && Object.hasOwn(goals(), goal)) return { topic: { goal }, title: goals()[goal].name };
  if (goal || theme) throw new UserError(t`There are no puzzles of that kind.`, 404);
  return { topic: {}, title: t`Puzzle run` };
}

export default function RunPage({ query }: PageProps) {
  const { topic, title } = topicIn(query);
  usePuzzlePage(title);
  const first = useQuery({
    queryKey: ["puzzle run", topic],
    queryFn: () => nextPuzzle(topic, []),
    staleTime: "static",
    gcTime: 0,
  });
  /** The puzzles that have followed the first, from the latest. */
  const [later, setLater] = useState<Puzzle[]>([]);
  return (
    <Loaded query={first} heading="h1">
      {(firstPuzzle) => {
        const recent = [...later, firstPuzzle].slice(0, 2);
        const next = async () => setLater([await nextPuzzle(topic, recent), recent[0]]);
        const onward = <Button kind="primary" icon="forward" onClick={next}>{t`Next`}</Button>;
        return <PuzzleScreen title={title} puzzle={recent[0]} topic={topic} onward={onward} />;
      }}
    </Loaded>
  );
}
