import { t } from "@lingui/core/macro";
import { type ComponentChildren, createPortal } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, type ButtonProps, useAction } from "./button";
import { openDialogs, Toasts } from "./toast";

interface DialogProps {
  title: string;
  /** Called for the cross, Escape, and a press outside. It must stop drawing the dialog. */
  onClose(): void;
  class?: string;
  children: ComponentChildren;
}

/** A modal dialog, which is open for as long as it is drawn. So it goes with whatever it asks about. */
export function Dialog({ title, onClose, class: name, children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    openDialogs.value = [...openDialogs.peek(), ref];
    return () => {
      openDialogs.value = openDialogs.peek().filter((each) => each !== ref);
      dialog?.close(); // which gives the focus back
    };
  }, []);
  // Drawn in place, it would take on the styles of the row that holds its button.
  return createPortal(
    <dialog
      ref={ref}
      class={name}
      aria-label={title}
      onClose={({ currentTarget }) => currentTarget.isConnected && onClose()}
      onMouseDown={({ target, detail }) => target === ref.current && detail < 2 && onClose()}
    >
      <div class="stack">
        <div class="row">
          <h2 class="grow">{title}</h2>
          <Button kind="quiet" icon="close" label={t`Close`} onClick={onClose} />
        </div>
        {children}
      </div>
      <Toasts dialog={ref} />
    </dialog>,
    document.body,
  );
}

export interface Question {
  title: string;
  text: ComponentChildren;
  /** The words on the button that says yes. */
  action: string;
  kind?: "primary" | "danger";
}

/** Asks before something that cannot be undone. */
function ConfirmDialog(props: Question & { onAnswer(isYes: boolean): void }) {
  const { title, text, action, kind = "danger", onAnswer } = props;
  return (
    <Dialog title={title} onClose={() => onAnswer(false)}>
      <p>{text}</p>
      <div class="row end">
        <Button autofocus onClick={() => onAnswer(false)}>{t`Not now`}</Button>
        <Button kind={kind} onClick={() => onAnswer(true)}>
          {action}
        </Button>
      </div>
    </Dialog>
  );
}

/** A button whose action waits for a yes. The question goes away if the button does. */
export function ConfirmButton({
  question,
  onClick,
  ...props
}: ButtonProps & { question: Question; onClick(): unknown }) {
  const [isAsking, setAsking] = useState(false);
  const { isBusy, run } = useAction();
  function answer(isYes: boolean) {
    setAsking(false);
    if (isYes) run(onClick);
  }
  return (
    <>
      <Button {...props} disabled={props.disabled || isBusy} onClick={() => setAsking(true)} />
      {isAsking && <ConfirmDialog {...question} onAnswer={answer} />}
    </>
  );
}

/** A button that opens a dialog. `dialog` gets the function that closes it. */
export function DialogButton({
  dialog,
  ...props
}: Omit<ButtonProps, "onClick"> & { dialog(close: () => void): ComponentChildren }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button {...props} onClick={() => setOpen(true)} />
      {isOpen && dialog(() => setOpen(false))}
    </>
  );
}
