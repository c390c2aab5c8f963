import { t } from "@lingui/core/macro";
import { duration } from "@/lib/format";
import { BANKS, clockMeaning, clockName, SECONDS_PER_MOVE, secondsGiven, type Terms } from "@/server/clocks";
import { Choices } from "@/ui/form";
import "./clock-picker.css";

const PER_MOVE: Terms[] = SECONDS_PER_MOVE.map((seconds) => ({ seconds_per_move: seconds }));
const NO_CLOCK: Terms = {};

interface Props {
  value: Terms;
  onChange(terms: Terms): void;
  /** Leaves out the choice of no clock. */
  isRequired?: boolean;
}

/** One clock, out of two bars: a time for each move, or a bank. */
export function ClockPicker({ value, onChange, isRequired }: Props) {
  const perMove = isRequired ? PER_MOVE : [NO_CLOCK, ...PER_MOVE];
  const chosen = [...perMove, ...BANKS].find((terms) => clockName(terms) === clockName(value)) ?? value;
  return (
    <div class="stack clock-picker">
      <Choices
        legend={t`Time for each move`}
        options={perMove.map((terms) => [terms, terms === NO_CLOCK ? t`None` : duration(secondsGiven(terms))])}
        value={chosen}
        onChange={onChange}
      />
      <Choices
        legend={t`Or time for the whole game`}
        options={BANKS.map((terms) => [terms, clockName(terms)])}
        value={chosen}
        onChange={onChange}
      />
      <small class="muted" role="status">
        {clockMeaning(value)}
      </small>
    </div>
  );
}
