import type { ComponentChildren } from "preact";
import { useFocusKeeper } from "@/ui/focus";
import { useTitle } from "@/ui/title";

interface CardPageProps {
  title: string;
  /** The default is the title. */
  heading?: string;
  /** What went wrong on the way here. */
  problem?: string;
  children: ComponentChildren;
}

/** A page that is one question on one card. */
export function CardPage({ title, heading = title, problem, children }: CardPageProps) {
  useTitle(title);
  return (
    <div class="narrow stack">
      <h1>{heading}</h1>
      <div class="card stack" tabIndex={-1} ref={useFocusKeeper()}>
        {problem && (
          <p class="notice danger" role="alert">
            {problem}
          </p>
        )}
        {children}
      </div>
    </div>
  );
}
