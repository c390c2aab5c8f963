// How the language models at a table are doing, and what the owner of a key can do about it.

import { plural, t } from "@lingui/core/macro";
import { classes } from "@/lib/browser";
import { formatNumber } from "@/lib/format";
import { useTick } from "@/lib/hooks";
import { request } from "@/server/request";
import { changeTable } from "@/server/tables";
import type { Schemas, Table } from "@/server/types";
import { Button, type ButtonProps, LinkButton } from "@/ui/button";
import { ConfirmButton, DialogButton } from "@/ui/dialog";
import { lazy } from "@/ui/lazy";
import { type Model, modelsAt, newsOf } from "./models";
import "./status.css";

const KEY_CAUSES = ["no_key", "bad_key", "no_credit", "rate_limited", "unavailable"];
const MODEL_CAUSES = ["bad_key", "bad_request", "refusal", "no_legal_answer"];
const TICK_MS = 10_000;

const KeyDialog = lazy(async () => (await import("./key-entry")).KeyDialog);
const ModelDialog = lazy(async () => (await import("./model-dialog")).ModelDialog);

const control = ({ table, seat }: Model, body: Schemas["LlmAction"]) =>
  changeTable(table, (path) =>
    request("post", "/tables/{table_id}/seats/{seat}/llm", { path: { ...path, seat }, body }),
  );

export function LlmStatus({ table }: { table: Table }) {
  const models = modelsAt(table);
  useTick(models.some(({ llm }) => llm.called_at) && TICK_MS);
  return (
    <div class="llm-status">
      {models.map((model) => (
        <Trouble key={model.seat} model={model} text={newsOf(model, models.length > 1)} />
      ))}
      {models.map((model) => (
        <Usage key={model.seat} model={model} />
      ))}
    </div>
  );
}

function Trouble({ model, text }: { model: Model; text: string }) {
  const { llm, viewer, table } = model;
  if (!text) return null;
  if (llm.status !== "paused" && llm.status !== "waiting")
    return <p class={llm.status === "handed_over" ? "muted small" : "notice small"}>{text}</p>;
  const advice =
    viewer === "other" && llm.pause && t`The player who seated it can retry, or hand the seat to the engine.`;
  return (
    <div class={classes("notice stack", llm.pause && "gold")}>
      <p role="alert">{advice ? `${text} ${advice}` : text}</p>
      {viewer !== "other" && (
        <div class="row">
          {viewer === "owner" ? (
            <Remedies model={model} />
          ) : (
            <LinkButton href={`/sign-in?table=${table.id}`}>{t`Sign in to retry`}</LinkButton>
          )}
        </div>
      )}
    </div>
  );
}

/** What the owner can do about a model that waits with no call under way. The likeliest remedy comes first. */
function Remedies({ model }: { model: Model }) {
  const { llm, provider } = model;
  const cause = llm.pause?.cause ?? "unavailable";
  const retry = () => control(model, { action: "ask_now" });
  const retryWith = (name: string) => control(model, { action: "ask_now", model: name });
  const changeModel = (kind?: "primary") => (
    <DialogButton
      kind={kind}
      dialog={(close) => <ModelDialog provider={provider} onChosen={retryWith} onClose={close} />}
    >
      {t`Change model`}
    </DialogButton>
  );
  if (cause === "table_cap") return <HandOver model={model} kind="primary">{t`Hand to the engine`}</HandOver>;
  const isUnknown = cause === "unknown_model";
  return (
    <>
      {isUnknown && changeModel("primary")}
      <Button kind={isUnknown ? undefined : "primary"} onClick={retry}>{t`Retry`}</Button>
      {KEY_CAUSES.includes(cause) && (
        <DialogButton dialog={(close) => <KeyDialog provider={provider} onSaved={retry} onClose={close} />}>
          {t`Change key`}
        </DialogButton>
      )}
      {MODEL_CAUSES.includes(cause) && llm.can_change_model && changeModel()}
    </>
  );
}

function Usage({ model }: { model: Model }) {
  const { llm, name, viewer } = model;
  if (!llm.usage) return null;
  const { calls, input_tokens: input } = llm.usage;
  const output = formatNumber(llm.usage.output_tokens);
  return (
    <div class="llm-usage">
      <p class="muted small">
        <strong>{name}</strong>
        {t`${plural(calls, { one: "# call", other: "# calls" })} · ${plural(input, { one: "# token", other: "# tokens" })} in, ${output} out`}
      </p>
      {viewer === "owner" && llm.pause?.cause !== "table_cap" && (
        <HandOver model={model} kind="quiet" aria-label={t`Hand over ${name}'s seat to the engine`}>
          {t`Hand over`}
        </HandOver>
      )}
    </div>
  );
}

function HandOver({ model, ...props }: ButtonProps & { model: Model }) {
  const { name } = model;
  return (
    <ConfirmButton
      {...props}
      question={{
        title: t`Hand the seat to the engine?`,
        text: t`The engine plays the rest of this game in place of ${name}, at full strength. Your key is no longer used.`,
        action: t`Hand it over`,
        kind: "primary",
      }}
      onClick={() => control(model, { action: "hand_over" })}
    />
  );
}
