import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { guestName, LONGEST_NAME } from "@/server/guest";
import { identity } from "@/server/identity";
import { Field, useDraft } from "@/ui/form";

/** The name to play under. It starts as the player's own, or as one made up for a newcomer. */
export function useName() {
  const [madeUp] = useState(guestName);
  return useDraft(identity()?.name ?? madeUp);
}

interface Props {
  value: string;
  onChange(name: string): void;
  label?: string;
  help?: string;
  /** It starts with the focus and all selected, ready to be typed over. */
  isFocused?: boolean;
}

/** The field in which players type their own name. */
export const PlayerNameField = ({ value, onChange, label = t`Your name`, help, isFocused }: Props) => (
  <Field label={label} help={help}>
    <input
      value={value}
      required
      maxLength={LONGEST_NAME}
      autocomplete="nickname"
      autofocus={isFocused}
      onFocus={(event) => isFocused && event.currentTarget.select()}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  </Field>
);
