import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/preact-query";
import { useState } from "preact/hooks";
import { api } from "@/server/api";
import { apiQuery } from "@/server/queries";
import { Button, LinkButton } from "@/ui/button";
import { Form, SubmitButton } from "@/ui/form";
import type { PageProps } from "@/ui/page";
import { Loaded } from "@/ui/states";
import { CardPage } from "./card-page";

/** Only a button unsubscribes, since mail scanners open links. */
export default function UnsubscribePage({ query }: PageProps) {
  const key = query.get("key")?.replace(/[^A-Za-z0-9-]/g, "") || "none";
  const subscriber = useQuery(apiQuery("/unsubscribe/address", { query: { key }, isStatic: true }));
  return (
    <CardPage title={t`Unsubscribe`}>
      <Loaded query={subscriber}>{({ masked_email }) => <Question mailKey={key} address={masked_email} />}</Loaded>
    </CardPage>
  );
}

function Question({ mailKey: key, address }: { mailKey: string; address: string }) {
  const [chosen, setChosen] = useState<"none" | "digest" | null>(null);
  async function choose(mail: "none" | "digest") {
    await api.post("/unsubscribe", { query: { key, mail }, body: new Blob() });
    setChosen(mail);
  }
  if (chosen)
    return (
      <>
        <p role="status">
          {chosen === "none"
            ? t`You will get no more mail about your games at ${address}.`
            : t`You will get one mail a day about your games at ${address}, and a reminder before a deadline.`}
        </p>
        <LinkButton href="/account">{t`Mail settings`}</LinkButton>
      </>
    );
  return (
    <Form class="stack" onSubmit={() => choose("none")}>
      <p>
        <Trans>
          Stop all mail about your games to <strong translate={false}>{address}</strong>? You will not be reminded
          before your time runs out, either.
        </Trans>
      </p>
      <SubmitButton kind="primary">{t`Unsubscribe`}</SubmitButton>
      <Button onClick={() => choose("digest")}>{t`Get one mail a day instead`}</Button>
    </Form>
  );
}
