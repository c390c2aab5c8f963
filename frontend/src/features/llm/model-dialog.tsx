import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { UserError } from "@/lib/errors";
import { Dialog } from "@/ui/dialog";
import { Form, SubmitButton } from "@/ui/form";
import { lastModel, ModelField, problemWith, rememberModel } from "./model-field";
import type { Provider } from "./providers";

interface ModelDialogProps {
  provider: Provider;
  onChosen(model: string): Promise<unknown>;
  onClose(): void;
}

/** Asks for another of a provider's models. */
export function ModelDialog({ provider, onChosen, onClose }: ModelDialogProps) {
  const [model, setModel] = useState(() => lastModel(provider));
  async function submit() {
    const problem = problemWith(provider, model);
    if (problem) throw new UserError(problem);
    await onChosen(model);
    rememberModel(provider, model);
    onClose();
  }
  return (
    <Dialog title={t`Change the model`} onClose={onClose}>
      <Form class="stack" onSubmit={submit}>
        <ModelField provider={provider} model={model} onChange={setModel} />
        <SubmitButton kind="primary">{t`Use this model`}</SubmitButton>
      </Form>
    </Dialog>
  );
}
