import { t } from "@lingui/core/macro";
import { useLatest } from "@/lib/hooks";
import { LONGEST_NAME } from "@/server/guest";
import type { Me } from "@/server/types";
import { LinkButton } from "@/ui/button";
import { Field, Form, SubmitButton, Toggle, useDraft } from "@/ui/form";
import { Section, saveSettings } from "./parts";

export function Profile({ me }: { me: Me }) {
  const [name, setName, followServer] = useDraft(me.name);
  const latest = useLatest(name);
  async function rename() {
    await saveSettings({ name });
    if (latest.current === name) followServer();
  }
  return (
    <Section title={t`Profile`}>
      <Form class="one-line" onSubmit={rename}>
        <Field label={t`Name`}>
          <input
            required
            maxLength={LONGEST_NAME}
            autocomplete="nickname"
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </Field>
        <SubmitButton>{t`Save`}</SubmitButton>
      </Form>
      <Toggle
        label={t`Show when I am online`}
        help={t`At tables, in the lobby and on your profile.`}
        checked={me.show_online}
        onChange={(show_online) => saveSettings({ show_online })}
      />
      <LinkButton icon="chart" href={`/p/${me.id}`}>{t`Ratings and past games`}</LinkButton>
    </Section>
  );
}
