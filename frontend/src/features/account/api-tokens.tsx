import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/preact-query";
import { useState } from "preact/hooks";
import { formatDate } from "@/lib/format";
import { api } from "@/server/api";
import { listQuery } from "@/server/queries";
import type { Me, Schemas } from "@/server/types";
import { ConfirmButton } from "@/ui/dialog";
import { Field, Form, SubmitButton, Toggle } from "@/ui/form";
import { Loaded } from "@/ui/states";
import { Section, ShownOnce, saveSettings } from "./parts";

export function ApiTokens({ me }: { me: Me }) {
  const query = useQuery(listQuery("/me/tokens"));
  const [made, setMade] = useState<{ id: string; token: string; at: number } | null>(null);
  // Only a list that was fetched since can say that the new token is gone.
  const isRevoked = made && query.dataUpdatedAt > made.at && !query.data?.some(({ id }) => id === made.id);
  return (
    <Section title={t`API tokens`}>
      <p class="muted">
        <Trans>
          A token lets a program play as you through <a href="/api">the API</a>. It cannot change your account.
        </Trans>
      </p>
      {made && !isRevoked && (
        <ShownOnce
          secret={made.token}
          advice={t`Copy your token now. It will not be shown again.`}
          what={t`Token`}
          done={t`Token copied.`}
        />
      )}
      <Loaded query={query} heading="h3">
        {(tokens) =>
          tokens.length > 0 && (
            <ul class="list">
              {tokens.map((token) => (
                <TokenRow key={token.id} {...token} />
              ))}
            </ul>
          )
        }
      </Loaded>
      <NewToken onMade={(token) => setMade({ ...token, at: Date.now() })} />
      <Toggle
        label={t`This account is a bot`}
        help={t`Other players see a Bot badge by its name.`}
        checked={me.bot}
        onChange={(bot) => saveSettings({ bot })}
      />
    </Section>
  );
}

function TokenRow({ id, name, llm, created_at }: Schemas["ApiToken"]) {
  const day = formatDate(created_at, { dateStyle: "medium" });
  return (
    <li class="row">
      <div class="grow">
        <strong>
          <bdi>{name}</bdi>
        </strong>
        <p class="muted small">{llm ? t`Made ${day} · Can use your AI keys` : t`Made ${day}`}</p>
      </div>
      <ConfirmButton
        aria-label={t`Revoke ${name}`}
        question={{ title: t`Revoke ${name}?`, text: t`Any program that uses it stops at once.`, action: t`Revoke` }}
        onClick={() => api.delete("/me/tokens/{token_id}", { path: { token_id: id } })}
      >{t`Revoke`}</ConfirmButton>
    </li>
  );
}

function NewToken({ onMade }: { onMade(made: { id: string; token: string }): void }) {
  const [name, setName] = useState("");
  const [llm, setLlm] = useState(false);
  async function create() {
    onMade(await api.post("/me/tokens", { body: { name, llm } }));
    setName("");
    setLlm(false);
  }
  return (
    <Form class="stack" onSubmit={create}>
      <Field label={t`Name of a new token`}>
        <input
          required
          maxLength={40}
          autocomplete="off"
          placeholder={t`My bot`}
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </Field>
      <Toggle
        label={t`Let it use my AI keys`}
        help={t`It can then seat AI models, which you pay for.`}
        checked={llm}
        onChange={setLlm}
      />
      <SubmitButton>{t`Create`}</SubmitButton>
    </Form>
  );
}
