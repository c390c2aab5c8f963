// Every line of a game at once, as in a book.

import { t } from "@lingui/core/macro";
import { Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Game, lastOf, lineFrom, mainLine, type Node, numberOf } from "@/games/kings-court/study/tree";
import { classes } from "@/lib/browser";
import "./variations.css";

/** Deeper variations are not indented further, so that they fit a phone. */
const DEEPEST_INDENT = 4;

/** "!?" and the like, without PGN's numbered codes. */
export const shownMark = (node: Node) => node.mark.match(/^[!?]*/)?.[0] ?? "";

export function Variations({ game, current, onChoose }: { game: Game; current: Node; onChoose(node: Node): void }) {
  const box = useRef<HTMLDivElement>(null);
  const main = mainLine(game);
  const afterEnd = lastOf(main).children;
  /** The one move that the Tab key stops at. */
  const stop = current.parent ? current : game.root.children[0];

  useLayoutEffect(() => {
    const [lines, move] = [box.current, box.current?.querySelector<HTMLElement>('[tabindex="0"]')];
    if (!lines || !move) return;
    const top = move.offsetTop - lines.scrollTop;
    if (top < 0 || top + move.offsetHeight > lines.clientHeight)
      lines.scrollTo(0, move.offsetTop - lines.clientHeight / 3);
  }, [stop]);

  function movesIn(line: Node[], depth: number) {
    const othersAt = (index: number) => (index || !depth ? (line[index].parent?.children.slice(1) ?? []) : []);
    return line.map((node, index) => (
      <Fragment key={node.ply}>
        <button
          type="button"
          translate={false}
          tabIndex={node === stop ? 0 : -1}
          aria-current={node === current ? "step" : undefined}
          onClick={() => onChoose(node)}
        >
          {(!index || node.ply % 2 === 1 || othersAt(index - 1).length > 0) && (
            <span class="muted">{`${numberOf(node)} `}</span>
          )}
          {node.move + shownMark(node)}
        </button>
        {othersAt(index).map((other) => variation(other, depth + 1))}
      </Fragment>
    ));
  }

  const variation = (first: Node, depth: number) => (
    <div key={first.move} class={classes("variation", depth > DEEPEST_INDENT && "flat")}>
      {movesIn(lineFrom(first), depth)}
    </div>
  );

  if (!afterEnd.length && main.every((node) => node.children.length < 2)) return null;
  return (
    <section class="card variations" aria-label={t`All lines`}>
      <h2>{t`All lines`}</h2>
      <div class="variations-lines" ref={box}>
        {movesIn(main.slice(1), 0)}
        {afterEnd.map((first) => variation(first, 1))}
      </div>
    </section>
  );
}
