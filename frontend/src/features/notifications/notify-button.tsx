import { t } from "@lingui/core/macro";
import { Button } from "@/ui/button";
import { Dialog, DialogButton } from "@/ui/dialog";
import { toast } from "@/ui/toast";
import { turnOn } from "./device";
import { HomeScreenSteps } from "./home-screen";
import { pushSupport } from "./state";

/** Turns push on, or on an iPhone says what that takes. */
export function NotifyButton({ onDone }: { onDone(): void }) {
  async function notify() {
    await turnOn();
    toast(t`Notifications are on.`);
    onDone();
  }
  const steps = (close: () => void) => (
    <Dialog title={t`Add to Home Screen`} onClose={close}>
      <HomeScreenSteps />
    </Dialog>
  );
  if (pushSupport() === "home-screen") return <DialogButton dialog={steps}>{t`Notify me`}</DialogButton>;
  return <Button onClick={notify}>{t`Notify me`}</Button>;
}
