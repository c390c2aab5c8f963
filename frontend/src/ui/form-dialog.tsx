import type { ComponentChildren } from "preact";
import { Dialog } from "./dialog";
import { Form, SubmitButton } from "./form";

interface Props {
  title: string;
  /** The words on the button that sends the form. */
  action: string;
  onSubmit(): Promise<unknown>;
  onClose(): void;
  children: ComponentChildren;
}

/** A form in a dialog, which closes once the form has been sent. */
export const FormDialog = ({ title, action, onSubmit, onClose, children }: Props) => (
  <Dialog title={title} onClose={onClose}>
    <Form class="stack" onSubmit={() => onSubmit().then(onClose)}>
      {children}
      <SubmitButton kind="primary">{action}</SubmitButton>
    </Form>
  </Dialog>
);
