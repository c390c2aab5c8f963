// The operator's own words. They are never read as markup.

import { Fragment } from "preact";

const LINK = /(https?:\/\/[^\s<>]*[^\s<>.,;:!?)]|[\w.+-]+@[\w-]+(?:\.[\w-]+)+)/;

/** Text in which web and mail addresses are links. */
export const Linked = ({ text }: { text: string }) => (
  <>
    {text.split(LINK).map((piece, index) =>
      index % 2 ? (
        <a key={index} href={/^https?:/.test(piece) ? piece : `mailto:${piece}`}>
          {piece}
        </a>
      ) : (
        piece
      ),
    )}
  </>
);

/** A blank line parts paragraphs, and "# " starts a heading. */
export function OwnText({ text }: { text: string }) {
  const blocks = text
    .replace(/^# .*$/gm, "\n$&\n")
    .split(/\n\s*\n/)
    .map((block) => block.trim())
    .filter(Boolean);
  return (
    <div class="stack">
      {blocks.map((block, index) =>
        block.startsWith("# ") ? <h2 key={index}>{block.slice(2)}</h2> : <Paragraph key={index} text={block} />,
      )}
    </div>
  );
}

const Paragraph = ({ text }: { text: string }) => (
  <p dir="auto">
    {text.split("\n").map((line, index) => (
      <Fragment key={index}>
        {index > 0 && <br />}
        <Linked text={line} />
      </Fragment>
    ))}
  </p>
);
