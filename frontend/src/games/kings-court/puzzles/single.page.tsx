// One puzzle: today's, or the one that a link names.

import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/preact-query";
import { LinkButton } from "@/ui/button";
import type { PageProps } from "@/ui/page";
import { Loaded } from "@/ui/states";
import { PuzzleScreen, usePuzzlePage } from "./screen";
import { dailyPuzzle, keptDaily, keptPuzzle, puzzleNamed } from "./stock";

export default function PuzzlePage({ params: { id } }: PageProps) {
  const title = id ? t`Puzzle` : t`Today’s puzzle`;
  usePuzzlePage(title);
  const query = useQuery({
    queryKey: ["puzzle", id ?? "daily"],
    queryFn: () => (id ? puzzleNamed(id) : dailyPuzzle()),
    placeholderData: () => (id ? keptPuzzle(id) : keptDaily()),
    // Midnight must not take a puzzle from whoever is solving it.
    staleTime: "static",
    gcTime: 0,
  });
  const onward = <LinkButton href="/puzzles/run" kind="primary" icon="forward">{t`More puzzles`}</LinkButton>;
  return (
    <Loaded query={query} heading="h1">
      {(puzzle) => <PuzzleScreen title={title} puzzle={puzzle} onward={onward} />}
    </Loaded>
  );
}
