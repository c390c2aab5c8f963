// The document's prose and code, as elements.

import type { ComponentChildren, DetailsHTMLAttributes } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { CopyButton } from "@/ui/copy";

/** Backticks are all the Markdown that the document uses. */
export const inline = (text: string) =>
  text.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));

export const paragraphs = (text: string) =>
  text.split("\n\n").map((paragraph) => <p key={paragraph}>{inline(paragraph)}</p>);

export const CodeBlock = ({ label, text }: { label: string; text: string }) => (
  <figure class="code">
    <figcaption>
      {label}
      <CopyButton
        kind="quiet"
        icon="copy"
        label={`Copy: ${label}`}
        text={text}
        what={label}
        done={`${label} copied.`}
      />
    </figcaption>
    <pre translate={false}>{text}</pre>
  </figure>
);

type FoldedProps = Pick<DetailsHTMLAttributes<HTMLDetailsElement>, "class" | "hidden"> & {
  summary: ComponentChildren;
  /** Starts open, and is scrolled to. */
  isLinkedTo?: boolean;
  onToggle?(isOpen: boolean): void;
  children: ComponentChildren;
};

/** A disclosure whose content is drawn only while it is open, since a schema can hold itself. */
export function Folded({ summary, isLinkedTo = false, onToggle, children, ...props }: FoldedProps) {
  const [isOpen, setOpen] = useState(isLinkedTo);
  const details = useRef<HTMLDetailsElement>(null);
  useEffect(() => void (isLinkedTo && details.current?.scrollIntoView()), []);
  function toggled({ currentTarget: { open } }: { currentTarget: HTMLDetailsElement }) {
    setOpen(open);
    onToggle?.(open);
  }
  return (
    <details {...props} ref={details} open={isOpen} onToggle={toggled}>
      <summary>{summary}</summary>
      {isOpen && <div class="stack">{children}</div>}
    </details>
  );
}
