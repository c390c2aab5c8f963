import { t } from "@lingui/core/macro";
import { knownMoves } from "@/games/kings-court/study/referee";
import { lastOf, mainLine, resultOf } from "@/games/kings-court/study/tree";
import { Dialog } from "@/ui/dialog";
import { Choices, Field, Form, SubmitButton, useDraft } from "@/ui/form";
import type { Work } from "./work";

/** Sets a game's players, date and winner. */
export function DetailsDialog({ work, onClose }: { work: Work; onClose(): void }) {
  const { game } = work.state.value;
  const [black, setBlack] = useDraft(game.tags.black ?? "");
  const [white, setWhite] = useDraft(game.tags.white ?? "");
  const [date, setDate] = useDraft(game.tags.date ?? "");
  const [result, setResult] = useDraft(resultOf(game).result);
  const isDecided = (knownMoves(lastOf(mainLine(game)).position)?.result ?? "*") !== "*";
  const results = [
    [undefined, t({ message: "None", context: "No winner" })],
    ["1-0", t`Black`],
    ["1/2-1/2", t`Draw`],
    ["0-1", t`White`],
  ] as const;

  function submit() {
    const given = (text: string) => text.trim() || undefined;
    work.describe({ black: given(black), white: given(white), date: given(date), result });
    onClose();
  }

  return (
    <Dialog title={t`Names and result`} onClose={onClose}>
      <Form class="stack" onSubmit={submit}>
        <Field label={t`Black`}>
          <input autocomplete="off" value={black} onInput={(event) => setBlack(event.currentTarget.value)} />
        </Field>
        <Field label={t`White`}>
          <input autocomplete="off" value={white} onInput={(event) => setWhite(event.currentTarget.value)} />
        </Field>
        <Field label={t`Date`}>
          <input type="date" max="9999-12-31" value={date} onChange={(event) => setDate(event.currentTarget.value)} />
        </Field>
        {!isDecided && (
          <Choices<string | undefined> legend={t`Winner`} options={results} value={result} onChange={setResult} />
        )}
        <div class="row end">
          <SubmitButton kind="primary">{t`Save`}</SubmitButton>
        </div>
      </Form>
    </Dialog>
  );
}
