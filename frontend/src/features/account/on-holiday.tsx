import { t } from "@lingui/core/macro";
import { formatMoment } from "@/lib/format";
import { api } from "@/server/api";
import { Button } from "@/ui/button";
import { toast } from "@/ui/toast";

/** Says until when the player is away, and lets them come back. */
export function OnHoliday({ until }: { until: string }) {
  const end = formatMoment(until);
  async function comeBack() {
    await api.delete("/me/holiday");
    toast(t`Welcome back. Your clocks run again.`);
  }
  return (
    <div class="notice gold row">
      <p class="grow" role="status">{t`You are on holiday until ${end}.`}</p>
      <Button onClick={comeBack}>{t`Come back`}</Button>
    </div>
  );
}
