import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { UserError } from "@/lib/errors";
import { FormDialog } from "@/ui/form-dialog";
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
  }
  return (
    <FormDialog title={t`Change the model`} action={t`Use this model`} onSubmit={submit} onClose={onClose}>
      <ModelField provider={provider} model={model} onChange={setModel} />
    </FormDialog>
  );
}
