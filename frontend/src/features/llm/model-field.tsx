// Choosing one of a provider's models from its list, or typing a name.

import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { load, save } from "@/lib/storage";
import { Button } from "@/ui/button";
import { DialogButton } from "@/ui/dialog";
import { Field } from "@/ui/form";
import { Spinner } from "@/ui/states";
import { KeyDialog } from "./key-entry";
import { PROVIDERS, type Provider } from "./providers";
import { useModels } from "./queries";

const MODEL_NAME = /^[A-Za-z0-9][\w.:/@-]{0,99}$/;
const TYPED = "*";

/** Nothing is chosen for a newcomer, since models differ a hundredfold in price. */
export const lastModel = (provider: Provider) => load(`llm.model.${provider}`, "");

export const rememberModel = (provider: Provider, model: string) => save(`llm.model.${provider}`, model);

/** Why this name cannot be used, or "". */
export function problemWith(provider: Provider, model: string) {
  const { name } = PROVIDERS[provider];
  if (!model) return t`Choose one of ${name}'s models first.`;
  return MODEL_NAME.test(model) ? "" : t`Type the model's name as ${name} spells it, with no spaces.`;
}

interface ModelProps {
  provider: Provider;
  model: string;
  onChange(model: string): void;
}

export function ModelField(props: ModelProps) {
  const { provider } = props;
  const { name } = PROVIDERS[provider];
  const { data, refetch } = useModels(provider);
  if (!data)
    return (
      <p class="row muted" role="status">
        <Spinner />
        {t`Loading…`}
      </p>
    );
  return (
    <>
      {data.problem && (
        <div class="notice gold stack">
          <p role="alert">{data.problem}</p>
          <div class="row">
            <Button onClick={refetch}>{t`Try again`}</Button>
            <DialogButton dialog={(close) => <KeyDialog provider={provider} onSaved={refetch} onClose={close} />}>
              {t`Change key`}
            </DialogButton>
          </div>
        </div>
      )}
      <ModelList key={data.problem} {...props} models={data.models} />
      <small class="muted">{t`${name} bills you for each move. A model that reasons can take minutes.`}</small>
    </>
  );
}

function ModelList({ models, model, onChange }: ModelProps & { models: string[] }) {
  const [isTyping, setTyping] = useState(!models.length || (model !== "" && !models.includes(model)));
  function choose(value: string) {
    setTyping(value === TYPED);
    onChange(value === TYPED ? "" : value);
  }
  return (
    <>
      {models.length > 0 && (
        <Field label={t`Model`}>
          <select value={isTyping ? TYPED : model} onChange={(event) => choose(event.currentTarget.value)}>
            <option value="">{t`Choose a model`}</option>
            {models.map((id) => (
              <option key={id} value={id} translate={false}>
                {id}
              </option>
            ))}
            <option value={TYPED}>{t`Type a name…`}</option>
          </select>
        </Field>
      )}
      {isTyping && (
        <Field label={t`Model name`}>
          <input
            defaultValue={model}
            maxLength={100}
            autocapitalize="off"
            spellcheck={false}
            onInput={(event) => onChange(event.currentTarget.value.trim())}
          />
        </Field>
      )}
    </>
  );
}
