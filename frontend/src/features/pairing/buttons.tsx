import { t } from "@lingui/core/macro";
import { gameName } from "@/games";
import { clockMeaning, clockName, FAST_BANKS, type Terms } from "@/server/clocks";
import { Button } from "@/ui/button";
import "./buttons.css";

/** Goes to a game, or to the waiting room. A player has one search at a time. */
export const findOpponent = async (game: string, terms: Terms) =>
  (await import("./searching")).findOpponent(game, terms);

/** A clock to tap for each way of being paired in a game. */
export function PairingButtons({ game, caption }: { game: string; caption: string }) {
  const name = gameName(game);
  return (
    <div class="pairing-buttons">
      <span class="field-label">{caption}</span>
      {FAST_BANKS.map((terms) => {
        const clock = clockName(terms);
        return (
          <Button
            key={clock}
            aria-label={t`Play someone at ${name}, ${clock}`}
            title={clockMeaning(terms)}
            onClick={() => findOpponent(game, terms)}
          >
            {clock}
          </Button>
        );
      })}
    </div>
  );
}
