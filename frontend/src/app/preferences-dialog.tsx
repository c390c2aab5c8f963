import { t } from "@lingui/core/macro";
import { Dialog } from "@/ui/dialog";
import { Choices, Toggle } from "@/ui/form";
import { preferences, setPreferences } from "@/ui/preferences";
import { sound } from "@/ui/sound";

export function PreferencesDialog({ onClose }: { onClose(): void }) {
  const now = preferences();
  const themes = [
    ["auto", t`Automatic`],
    ["light", t`Light`],
    ["dark", t`Dark`],
  ] as const;
  function setSound(isWanted: boolean) {
    setPreferences({ sound: isWanted });
    sound("capture");
  }
  return (
    <Dialog title={t`Preferences`} onClose={onClose}>
      <Choices<string>
        legend={t`Theme`}
        options={themes}
        value={now.theme}
        onChange={(theme) => setPreferences({ theme })}
      />
      <Toggle
        label={t`Confirm each move`}
        help={t`A move on the board waits until you send it.`}
        checked={now.confirmMoves}
        onChange={(confirmMoves) => setPreferences({ confirmMoves })}
      />
      <Toggle
        label={t`Sound`}
        help={t`For moves, your turn, a low clock, and the start and end of a game.`}
        checked={now.sound}
        onChange={setSound}
      />
      <Toggle
        label={t`Alerts in fast games`}
        help={t`A chime for the start, a low clock, and your turn while you are elsewhere.`}
        checked={now.alerts}
        onChange={(alerts) => setPreferences({ alerts })}
      />
    </Dialog>
  );
}
