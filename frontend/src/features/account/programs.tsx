import { t } from "@lingui/core/macro";
import { useEffect, useRef, useState } from "preact/hooks";
import { LlmKeys } from "@/features/llm";
import type { Me } from "@/server/types";
import { ApiTokens } from "./api-tokens";
import { Section } from "./parts";
import { WebhookSettings } from "./webhook";

/** Few players need these settings, so they are folded away, and fetched when first opened. */
export function Programs({ me, showsKeys }: { me: Me; showsKeys: boolean }) {
  const [startsOpen] = useState(showsKeys || me.bot || me.has_webhook);
  const [wasOpened, setOpened] = useState(startsOpen);
  const details = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    if (showsKeys) details.current?.scrollIntoView();
  }, [showsKeys]);
  return (
    <details class="folded" ref={details} open={startsOpen} onToggle={() => setOpened(true)}>
      <summary class="card">
        <b>{t`AI models and programs`}</b>
        <small class="muted">{t`API keys, tokens and webhooks`}</small>
      </summary>
      {wasOpened && (
        <div class="stack">
          <Section title={t`AI models`}>
            <LlmKeys />
          </Section>
          <ApiTokens me={me} />
          <WebhookSettings />
        </div>
      )}
    </details>
  );
}
