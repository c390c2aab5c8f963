import { t } from "@lingui/core/macro";

interface Props<Value> {
  options: readonly (readonly [value: Value, label: string])[];
  value: Value | undefined;
  onChange: (value: NoInfer<Value>) => void;
}

/** A drop-down list that needs a choice. It reads "Choose…" while its value is none of the options. */
export function Select<Value extends string | number>({ options, value, onChange }: Props<Value>) {
  const isChosen = options.some(([each]) => each === value);
  function choose(text: string) {
    const option = options.find(([each]) => String(each) === text);
    if (option) onChange(option[0]);
  }
  return (
    <select required value={isChosen ? value : ""} onChange={(event) => choose(event.currentTarget.value)}>
      {!isChosen && <option value="">{t`Choose…`}</option>}
      {options.map(([each, label]) => (
        <option key={each} value={each}>
          {label}
        </option>
      ))}
    </select>
  );
}
