import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/preact-query";
import { api } from "@/server/api";
import { refreshEverything } from "@/server/cache";
import { apiQuery } from "@/server/queries";
import type { Schemas } from "@/server/types";
import { Field, Form, SubmitButton, useDraft } from "@/ui/form";
import { Loaded } from "@/ui/states";
import { toast } from "@/ui/toast";
import { OnHoliday } from "./on-holiday";
import { Section } from "./parts";

const USUAL_DAYS = 7;

export function HolidaySettings() {
  const holiday = useQuery(apiQuery("/me/holiday"));
  return (
    <Section title={t`Holiday`}>
      <Loaded query={holiday} heading="h3">
        {(info) => <Holiday {...info} />}
      </Loaded>
    </Section>
  );
}

function Holiday({ until, days_left: days }: Schemas["HolidayInfo"]) {
  const left = plural(days, { one: "You have # day left this year.", other: "You have # days left this year." });
  if (until)
    return (
      <>
        <OnHoliday until={until} />
        <p class="muted">
          {left} {t`If you come back early, you also keep the days that have not begun.`}
        </p>
      </>
    );
  return (
    <>
      <p class="muted">
        {t`A holiday stops your clocks that give a day or more, but not in a tournament that rules it out. Opponents see until when, and you can still move.`}
      </p>
      {days ? (
        <>
          <Departure mostDays={days} />
          <small class="muted">
            {left} {t`A day that has begun counts in full.`}
          </small>
        </>
      ) : (
        <p>
          {left} {t`There are more on 1 January.`}
        </p>
      )}
    </>
  );
}

function Departure({ mostDays }: { mostDays: number }) {
  const [days, setDays] = useDraft(String(Math.min(USUAL_DAYS, mostDays)));
  async function go() {
    // During a holiday the same request moves its end, and one may have begun on another device.
    if ((await api.get("/me/holiday")).until) {
      toast(t`You are on holiday already, so nothing was changed.`);
      await refreshEverything();
    } else await api.put("/me/holiday", { body: { days: Number(days) } });
  }
  return (
    <Form class="one-line" onSubmit={go}>
      <Field label={t`Days, from now`}>
        <input
          type="number"
          required
          min={1}
          max={mostDays}
          value={days}
          onInput={(event) => setDays(event.currentTarget.value)}
        />
      </Field>
      <SubmitButton>{t`Go on holiday`}</SubmitButton>
    </Form>
  );
}
