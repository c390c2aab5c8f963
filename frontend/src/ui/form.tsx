import { type ComponentChildren, createContext, type FormHTMLAttributes } from "preact";
import { useContext, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { explain } from "@/lib/errors";
import { useChange, useLatest } from "@/lib/hooks";
import { Button, type ButtonProps, useAction } from "./button";
import { toastError } from "./toast";

/** What a part of a form says of itself when the form is sent. */
interface Check {
  /** Why the form cannot be sent yet, or "". */
  problem: string;
  onSend?(): void;
}

const IsSending = createContext(false);
const Checks = createContext<{ all: Set<{ current: Check }>; clearProblem(): void } | null>(null);

type FormProps = Omit<FormHTMLAttributes<HTMLFormElement>, "onSubmit"> & { onSubmit(): unknown };

/**
 * A form that is sent once at a time. If `onSubmit` fails, the reason is shown in the form and what was typed stays.
 * The reason goes once anything in the form is changed, since it may no longer hold.
 */
export function Form({ onSubmit, children, ...props }: FormProps) {
  const [problem, setProblem] = useState("");
  const { isBusy, run } = useAction((error) => setProblem(explain(error)));
  const [checks] = useState(() => ({ all: new Set<{ current: Check }>(), clearProblem: () => setProblem("") }));
  function submit(event: Event) {
    event.preventDefault();
    event.stopPropagation(); // a dialog's form can lie within a page's
    const parts = [...checks.all].map(({ current }) => current);
    const unready = parts.find((part) => part.problem);
    setProblem(unready?.problem ?? "");
    if (unready) return;
    for (const part of parts) part.onSend?.();
    run(onSubmit);
  }
  return (
    <form {...props} onSubmit={submit} onInput={() => setProblem("")}>
      <Checks.Provider value={checks}>
        <IsSending.Provider value={isBusy}>{children}</IsSending.Provider>
      </Checks.Provider>
      <Problem text={problem} />
    </form>
  );
}

/** Says why what the player asked for was not done. With no text, it draws nothing. */
export const Problem = ({ text }: { text?: string }) =>
  text ? (
    <p class="notice danger" role="alert">
      {text}
    </p>
  ) : null;

/** Lets a part of a Form stop it from being sent, for a reason that HTML's own validation cannot express. */
export function useFormCheck(check: Check) {
  const [checks, latest] = [useContext(Checks), useLatest(check)];
  useChange(check.problem, () => checks?.clearProblem());
  useLayoutEffect(() => {
    checks?.all.add(latest);
    return () => void checks?.all.delete(latest);
  }, [checks]);
}

/** Sends its Form, and looks busy meanwhile. */
export function SubmitButton(props: Omit<ButtonProps, "onClick">) {
  const isSending = useContext(IsSending);
  return <Button {...props} disabled={props.disabled || isSending} />;
}

/** Text that starts as the server's, and follows the server until the player edits it. `reset` goes back to following. */
export function useDraft<T>(saved: T): [value: T, set: (value: T) => void, reset: () => void] {
  const [draft, setDraft] = useState<{ value: T } | null>(null);
  return [draft ? draft.value : saved, (value) => setDraft({ value }), () => setDraft(null)];
}

/** A control under its label. */
export function Field({
  label,
  help,
  children,
}: {
  label: string;
  help?: ComponentChildren;
  children: ComponentChildren;
}) {
  const labelled = (
    // biome-ignore lint/a11y/noLabelWithoutControl: the children are the control
    <label class="field">
      <span class="field-label">{label}</span>
      {children}
    </label>
  );
  if (help === undefined) return labelled;
  return (
    <div class="field">
      {labelled}
      {help && <small class="muted">{help}</small>}
    </div>
  );
}

/** Shows a choice at once, until the action that saves it has ended. After a failure the true value shows again. */
export function useChoice<T>(value: T, onChange: (value: T) => unknown): [shown: T, choose: (value: T) => void] {
  const [pending, setPending] = useState<{ value: T } | null>(null);
  const queue = useRef<Promise<unknown> | null>(null);
  function choose(next: T) {
    const mine = { value: next };
    setPending(mine);
    // One after another, so that the last choice is the one that stands.
    const save = async () => onChange(next);
    const saving = (queue.current ? queue.current.then(save) : save()).catch(toastError).finally(() => {
      if (queue.current === saving) queue.current = null;
      setPending((latest) => (latest === mine ? null : latest));
    });
    queue.current = saving;
  }
  return [pending ? pending.value : value, choose];
}

interface ToggleProps {
  label: string;
  checked: boolean;
  onChange(checked: boolean): unknown;
  help?: ComponentChildren;
}

export function Toggle({ label, checked, onChange, help }: ToggleProps) {
  const [shown, choose] = useChoice(checked, onChange);
  return (
    <label class="toggle">
      <input type="checkbox" checked={shown} onChange={(event) => choose(event.currentTarget.checked)} />
      <span>
        {label}
        {help && <small class="muted">{help}</small>}
      </span>
    </label>
  );
}

interface ChoicesProps<T> {
  legend: string;
  options: readonly (readonly [value: T, label: string])[];
  value: T;
  onChange(value: T): unknown;
}

/** Radio buttons drawn as one bar. */
export function Choices<T>({ legend, options, value, onChange }: ChoicesProps<T>) {
  const name = useId();
  const [shown, choose] = useChoice(value, onChange);
  return (
    <fieldset class="field">
      <legend class="field-label">{legend}</legend>
      <div class="choices">
        {options.map(([each, label]) => (
          <label key={label}>
            <input type="radio" name={name} checked={each === shown} onChange={() => choose(each)} />
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface TypingBoxProps {
  label: string;
  placeholder: string;
  verb: string;
  /** Returns whether the move was played, which empties the box. */
  onSend(text: string): boolean | Promise<boolean>;
}

/** A box to type a move in. */
export function TypingBox({ label, placeholder, verb, onSend }: TypingBoxProps) {
  const input = useRef<HTMLInputElement>(null);
  async function send() {
    const box = input.current;
    const text = box?.value.trim();
    if (box && text && (await onSend(text)) && box.value.trim() === text) box.value = "";
  }
  return (
    <Form class="row" onSubmit={send}>
      <div class="grow">
        <input
          ref={input}
          aria-label={label}
          placeholder={placeholder}
          autocomplete="off"
          autocapitalize="none"
          spellcheck={false}
          enterkeyhint="go"
        />
      </div>
      <SubmitButton>{verb}</SubmitButton>
    </Form>
  );
}
