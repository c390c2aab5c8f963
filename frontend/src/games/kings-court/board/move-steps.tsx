import { t } from "@lingui/core/macro";
import { siteLink } from "@/lib/address";
import { useWindowEvent } from "@/lib/hooks";
import { Button } from "@/ui/button";
import { CopyButton } from "@/ui/copy";
import "./move-list.css";

interface MoveStepsProps {
  /** The number of moves played in the position on show. */
  place: number;
  /** The number of moves in the game. */
  count: number;
  onStep(place: number): void;
  onFlip(): void;
  /** The site's address of a place, such as "/t/ID?move=3". With it, there is a button that copies a link. */
  linkTo?(place: number): string;
}

/** The buttons that step through a game. While they are on the page, so do the arrow keys, Home and End. */
export function MoveSteps({ place, count, onStep, onFlip, linkTo }: MoveStepsProps) {
  const steps = [
    { label: t`First position`, icon: "first", key: "Home", to: 0 },
    { label: t`Previous move`, icon: "back", key: "ArrowLeft", to: Math.max(0, place - 1) },
    { label: t`Next move`, icon: "forward", key: "ArrowRight", to: Math.min(count, place + 1) },
    { label: t`Latest position`, icon: "last", key: "End", to: count },
  ] as const;

  useWindowEvent("keydown", (event) => {
    const step = steps.find(({ key }) => key === event.key);
    const isTaken = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
    if (!step || isTaken || event.defaultPrevented || event.altKey || event.metaKey) return;
    event.preventDefault();
    onStep(step.to);
  });

  return (
    <div class="move-steps">
      {steps.map(({ label, icon, key, to }) => (
        <Button
          key={key}
          kind="quiet"
          icon={icon}
          label={label}
          repeats
          disabled={to === place}
          onClick={() => onStep(to)}
        />
      ))}
      <Button kind="quiet" icon="flip" label={t`Flip the board`} onClick={() => onFlip()} />
      {linkTo && (
        <CopyButton
          kind="quiet"
          icon="link"
          label={t`Copy a link to this position`}
          text={() => siteLink(linkTo(place))}
          what={t`Link`}
          done={t`Link copied.`}
        />
      )}
    </div>
  );
}
