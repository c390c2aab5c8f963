import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { ClockPicker } from "@/games/shared/clock-picker";
import type { Terms } from "@/server/clocks";
import { rememberLevel, startTable } from "@/server/tables";
import type { GameFacts } from "@/server/types";
import { Choices, Form, SubmitButton, Toggle } from "@/ui/form";
import { type SeatChoice, SeatPicker, type SeatRequest, seatRequest } from "./seat-picker";

interface Props {
  game: GameFacts;
  /** Those who can be challenged: names by id. */
  people: Map<string, string>;
  query: URLSearchParams;
}

/** The first is the computer that plays while the host watches. */
function firstChoices({ seat_counts }: GameFacts, query: URLSearchParams): SeatChoice[] {
  const playerId = query.get("player");
  return Array.from({ length: Math.max(...seat_counts) }, (_, seat) => {
    if (seat === 1 && playerId) return { kind: "person", playerId };
    if (seat === 1 && query.get("opponent") === "llm") return { kind: "llm" };
    return { kind: seat > 0 && query.has("listed") ? "person" : "engine" };
  });
}

const colorName = (color: string) => ({ black: t`Black`, white: t`White` })[color] ?? color;

export function TableForm({ game, people, query }: Props) {
  const position = query.get("position") ?? undefined;
  const [allChoices, setChoices] = useState(() => firstChoices(game, query));
  const [seatCount, setSeatCount] = useState(game.seat_counts[0]);
  const [color, setColor] = useState(game.colors.find((each) => each === query.get("color")) ?? "");
  const [terms, setTerms] = useState<Terms>({});
  const [isListed, setListed] = useState(query.has("listed"));
  const [isWatching, setWatching] = useState(false);

  const choices = allChoices.slice(0, seatCount);
  const hasPerson = choices.some(({ kind }) => kind === "person");
  const hasOpenSeat = choices.some(({ kind, playerId }) => kind === "person" && !playerId);
  const hasColor = game.colors.length > 0 && !isWatching;
  const hasSeatCounts = game.seat_counts.length > 1;

  const change = (seat: number, changes: Partial<SeatChoice>) =>
    setChoices((all) => all.map((choice, index) => (index === seat ? { ...choice, ...changes } : choice)));

  function start() {
    const me = { kind: "me", color: (color || undefined) as SeatRequest["color"] } as const;
    const seats = choices.map((choice, seat) => (seat || isWatching ? seatRequest(choice, game) : me));
    const level = seats.find((seat) => seat.kind === "engine")?.level;
    if (level && !isWatching) rememberLevel(game.id, level);
    return startTable({ game: game.id, seats, ...(hasPerson && terms), listed: hasOpenSeat && isListed, position });
  }

  return (
    <Form class="stack" onSubmit={start}>
      {position && <p class="notice accent">{t`This game starts from the position that you set up.`}</p>}
      {hasSeatCounts && (
        <Choices
          legend={t`Players`}
          options={game.seat_counts.map((count) => [count, String(count)])}
          value={seatCount}
          onChange={setSeatCount}
        />
      )}
      {choices.map(
        (choice, number) =>
          (number > 0 || isWatching) && (
            <SeatPicker
              key={number}
              legend={number === 0 ? t`In your place` : hasSeatCounts ? t`Opponent ${number}` : t`Opponent`}
              game={game}
              people={number > 0 ? people : null}
              value={choice}
              onChange={(changes) => change(number, changes)}
            />
          ),
      )}
      {hasColor && (
        <Choices
          legend={t`Your colour`}
          options={[["", t`Random`], ...game.colors.map((each) => [each, colorName(each)] as const)]}
          value={color}
          onChange={setColor}
        />
      )}
      {hasColor && hasPerson && color && <small class="muted">{t`Choosing a colour makes the game unrated.`}</small>}
      {hasPerson && <ClockPicker value={terms} onChange={setTerms} />}
      {hasOpenSeat && (
        <Toggle
          label={t`List it in the lobby`}
          help={t`Anyone may then take an open seat.`}
          checked={isListed}
          onChange={setListed}
        />
      )}
      <Toggle
        label={t`Watch instead of playing`}
        help={t`A computer takes your seat.`}
        checked={isWatching}
        onChange={setWatching}
      />
      <SubmitButton kind="primary">{t`Start the game`}</SubmitButton>
    </Form>
  );
}
