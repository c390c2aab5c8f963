import { t } from "@lingui/core/macro";
import { api } from "@/server/api";
import { ConfirmButton, DialogButton } from "@/ui/dialog";
import { Loaded } from "@/ui/states";
import { toast } from "@/ui/toast";
import { KeyDialog } from "./key-entry";
import { PROVIDER_IDS, PROVIDERS, type Provider } from "./providers";
import { useSavedKeys } from "./queries";

/** The player's keys, for the account page. */
export function LlmKeys() {
  const keys = useSavedKeys();
  return (
    <>
      <p class="muted">{t`Save a provider’s API key to play its models. A saved key is never shown again.`}</p>
      <Loaded query={keys} heading="h3">
        {(saved) => (
          <ul class="list">
            {PROVIDER_IDS.map((provider) => (
              <KeyRow key={provider} provider={provider} isSaved={saved.includes(provider)} />
            ))}
          </ul>
        )}
      </Loaded>
    </>
  );
}

function KeyRow({ provider, isSaved }: { provider: Provider; isSaved: boolean }) {
  const { name, brand } = PROVIDERS[provider];
  const confirmSaved = () => toast(t`Your ${name} key works, and is saved.`);
  return (
    <li class="row">
      <div class="grow">
        <strong>{brand}</strong>
        <p class="muted small">{isSaved ? t`Key saved` : name}</p>
      </div>
      <DialogButton
        aria-label={isSaved ? t`Replace ${name} key` : t`Add ${name} key`}
        dialog={(close) => <KeyDialog provider={provider} onSaved={confirmSaved} onClose={close} />}
      >
        {isSaved ? t`Replace` : t`Add`}
      </DialogButton>
      {isSaved && (
        <ConfirmButton
          kind="danger"
          aria-label={t`Delete ${name} key`}
          question={{
            title: t`Delete your ${name} key?`,
            text: t`Models that play on it will pause. The key itself stays valid at ${name}.`,
            action: t`Delete`,
          }}
          onClick={() => api.delete("/me/llm-keys/{provider}", { path: { provider } })}
        >{t`Delete`}</ConfirmButton>
      )}
    </li>
  );
}
