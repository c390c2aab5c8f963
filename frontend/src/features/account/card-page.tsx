import type { ComponentChildren } from "preact";
import { Problem } from "@/ui/form";
import { KeepsFocus } from "@/ui/keeps-focus";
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
      <KeepsFocus class="card stack">
        <Problem text={problem} />
        {children}
      </KeepsFocus>
    </div>
  );
}
