// Choosing what to practise.

import { t } from "@lingui/core/macro";
import { useTitle } from "@/ui/title";
import type { Topic } from "./stock";
import { type Described, goals, themes } from "./topics";
import "./themes.css";

export default function ThemesPage() {
  useTitle(t`Puzzle themes`);
  return (
    <div class="narrow stack">
      <h1>{t`Puzzle themes`}</h1>
      <h2>{t`By goal`}</h2>
      <Topics kind="goal" topics={goals()} />
      <h2>{t`By idea`}</h2>
      <Topics kind="theme" topics={themes()} />
    </div>
  );
}

const Topics = ({ kind, topics }: { kind: keyof Topic; topics: Record<string, Described> }) => (
  <div class="puzzle-topics">
    {Object.entries(topics).map(([id, { name, text }]) => (
      <a key={id} class="card" href={`/puzzles/run?${kind}=${id}`}>
        <b>{name}</b>
        <p class="small muted">{text}</p>
      </a>
    ))}
  </div>
);
