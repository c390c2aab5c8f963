import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { PendingMove } from "@/games/types";
import { isFast } from "@/server/clocks";
import type { Table } from "@/server/types";
import { Icon } from "@/ui/icon";
import { sound } from "@/ui/sound";
import { Spinner } from "@/ui/states";
import { callBack, useTitle } from "@/ui/title";
import { announce } from "@/ui/toast";
import { type Situation, situationOf } from "./situation";
import "./status.css";

interface Props {
  table: Table;
  pending: PendingMove | null;
  isAnimating?: boolean;
  prompt: ComponentChildren;
  /** On the headline's line. */
  beside: ComponentChildren;
  children: ComponentChildren;
}

/** Whose turn it is, or how the game ended, with all that asks for an answer. */
export function Status({ table, pending, isAnimating, prompt, beside, children }: Props) {
  const card = useRef<HTMLElement>(null);
  const shown = useRef<Situation | null>(null);
  if (!(isAnimating && shown.current)) shown.current = situationOf(table, pending);
  const situation = shown.current;
  const { title, why, mood } = situation;
  useTitle(title);

  const told = useRef<Situation | null>(null);
  useEffect(() => {
    const [before, isOver] = [told.current, mood === "won" || mood === "over"];
    told.current = situation;
    if (isOver) callBack("");
    if (mood !== "busy") announce(`${title}. ${why ?? ""}`);
    // A new name changes the words of an ending that has been told already.
    if (!before || before.mood === mood) return;
    // On a short phone the card can lie below the fold.
    if (isOver || mood === "unsent") card.current?.scrollIntoView({ block: "nearest" });
    if (isOver) sound("end");
    else if (before.isLongWait && mood === "yours") sound("turn", { isAlert: document.hidden && isFast(table) });
  }, [title]);

  return (
    <section ref={card} class="card table-status" aria-label={t`Status`} data-mood={mood}>
      <div class="row">
        <div class="table-headline" data-essential="">
          <h2>
            {mood === "busy" && <Spinner />}
            {mood === "won" && <Icon name="crown" />}
            <span>{title}</span>
          </h2>
          {why && <p>{why}</p>}
        </div>
        {beside}
      </div>
      <div hidden={mood === "unsent"}>{prompt}</div>
      {children}
    </section>
  );
}
