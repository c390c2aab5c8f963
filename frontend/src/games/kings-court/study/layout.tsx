import type { ComponentChildren } from "preact";
import type { Color } from "@/games/kings-court/board/notation";
import "./layout.css";

interface Parts {
  head: ComponentChildren;
  stage: ComponentChildren;
  /** Whose turn it is and the main button, which are in sight on any screen. */
  lead: ComponentChildren;
  side: ComponentChildren;
}

/** A board with its controls. */
export const StudyLayout = ({ head, stage, lead, side }: Parts) => (
  <div class="play study">
    <div class="play-head">{head}</div>
    <div class="play-stage">{stage}</div>
    <div class="play-lead" data-essential>
      {lead}
    </div>
    <div class="play-side">{side}</div>
  </div>
);

/** A page's heading, with a few words beside it. */
export const StudyTitle = ({ title, caption }: { title: string; caption?: ComponentChildren }) => (
  <div class="study-title">
    <h1>{title}</h1>
    {caption && <p class="small muted">{caption}</p>}
  </div>
);

export const DiscMark = ({ color }: { color: Color }) => <span class={`disc-mark ${color}`} />;
