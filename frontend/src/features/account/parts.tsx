// What the account page's sections share.

import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { api } from "@/server/api";
import type { Schemas } from "@/server/types";
import { CopyButton } from "@/ui/copy";
import { KeepsFocus } from "@/ui/keeps-focus";
import { toast } from "@/ui/toast";

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <KeepsFocus as="section" class="card stack" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </KeepsFocus>
  );
}

/** A secret that the server will not show again. `what` and `done` are as for CopyButton. */
export const ShownOnce = (props: { secret: string; advice: string; what: string; done: string }) => (
  <div class="notice gold stack" role="status">
    <p>{props.advice}</p>
    <code class="secret" translate={false}>
      {props.secret}
    </code>
    <CopyButton icon="copy" text={props.secret} what={props.what} done={props.done}>{t`Copy`}</CopyButton>
  </div>
);

export async function saveSettings(changes: Schemas["MeChanges"]) {
  await api.patch("/me", { body: changes });
  toast(t`Saved.`);
}
