// Saving a provider's key. The key is sent once, and never kept in the browser.

import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useState } from "preact/hooks";
import { explain, UserError } from "@/lib/errors";
import { api } from "@/server/api";
import { ensurePlayer } from "@/server/guest";
import { Button, useAction } from "@/ui/button";
import { Dialog } from "@/ui/dialog";
import { Field, Problem } from "@/ui/form";
import { PROVIDERS, type Provider } from "./providers";

interface KeyProps {
  provider: Provider;
  onSaved?(): unknown;
}

/** The API names the field at fault, which a form with one field need not. */
const plainly = (error: unknown) => explain(error).replace(/^Key: (must)?/, (_, must) => (must ? "This must" : ""));

/** It is no `<form>`, so that it can sit inside one. */
export function KeyEntry({ provider, onSaved, autofocus }: KeyProps & { autofocus?: boolean }) {
  const { name, keys } = PROVIDERS[provider];
  const [key, setKey] = useState("");
  const [problem, setProblem] = useState("");
  const { isBusy, run } = useAction((error) => setProblem(plainly(error)));
  async function save() {
    setProblem("");
    if (!key.trim()) throw new UserError(t`Paste your ${name} API key first.`);
    await ensurePlayer();
    await api.put("/me/llm-keys/{provider}", { path: { provider }, body: { key } });
    await onSaved?.();
  }
  function saveOnEnter(event: KeyboardEvent) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    run(save);
  }
  const help = (
    <Trans>
      <a href={keys} target="_blank" rel="noreferrer">
        Get one from {name}
      </a>
      , who bills you for each move. It is stored encrypted, and used only at tables that you agree to.
    </Trans>
  );
  return (
    <div class="stack">
      <Field label={t`${name} API key`} help={help}>
        <input
          type="password"
          autocomplete="off"
          autofocus={autofocus}
          spellcheck={false}
          maxLength={500}
          onInput={(event) => setKey(event.currentTarget.value)}
          onKeyDown={saveOnEnter}
        />
      </Field>
      <Problem text={problem} />
      <div>
        <Button kind="primary" disabled={isBusy} onClick={() => void run(save)}>{t`Save key`}</Button>
      </div>
    </div>
  );
}

export function KeyDialog({ provider, onSaved, onClose }: KeyProps & { onClose(): void }) {
  const { brand } = PROVIDERS[provider];
  async function finish() {
    await onSaved?.();
    onClose();
  }
  return (
    <Dialog title={t`Your key for ${brand}`} onClose={onClose}>
      <KeyEntry provider={provider} onSaved={finish} autofocus />
    </Dialog>
  );
}
