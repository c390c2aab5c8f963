// Where to find a game: a pairing, listed tables with an open seat, games to watch and bots.

import { t } from "@lingui/core/macro";
import { PairingButtons } from "@/features/pairing";
import { GAMES, gameName } from "@/games";
import { GameFilter, gameIn } from "@/games/shared/game-filter";
import { mayPlay, SignInToPlay } from "@/games/shared/play-button";
import { LinkButton } from "@/ui/button";
import type { PageProps } from "@/ui/page";
import { useTitle } from "@/ui/title";
import { BotList } from "./bot-list";
import { OpenTables } from "./open-tables";
import { WatchList } from "./watch-list";
import "@/ui/entries.css";
import "./lobby.css";

export default function LobbyPage({ query }: PageProps) {
  useTitle(t`Lobby`);
  const game = gameIn(query);
  const games = game ? [game] : Object.keys(GAMES);
  return (
    <div class="players-page lobby stack">
      <header class="row">
        <h1 class="grow">{t`Lobby`}</h1>
        {mayPlay() ? (
          <LinkButton kind="primary" icon="plus" href={game ? `/new?listed&game=${game}` : "/new?listed"}>
            {t`List a table`}
          </LinkButton>
        ) : (
          <SignInToPlay />
        )}
      </header>
      <GameFilter value={game ?? ""} all={t`All games`} />
      {mayPlay() && (
        <section class="card lobby-pairing">
          <h2>{t`Play someone now`}</h2>
          {games.map((id) => (
            <PairingButtons key={id} game={id} caption={gameName(id)} />
          ))}
        </section>
      )}
      <OpenTables key={game} game={game} />
      <WatchList game={game} />
      {mayPlay() && <BotList games={games} />}
    </div>
  );
}
