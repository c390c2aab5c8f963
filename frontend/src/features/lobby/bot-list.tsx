import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/preact-query";
import { gameName } from "@/games";
import { OnlineMark } from "@/games/shared/presence";
import { identity } from "@/server/identity";
import { listQuery } from "@/server/queries";
import { startTable } from "@/server/tables";
import type { Schemas } from "@/server/types";
import { Button } from "@/ui/button";

const SHOWN = 20;

/** The bots that can be challenged to these games. It is an extra, so a failure only leaves it out. */
export function BotList({ games }: { games: string[] }) {
  const { data: all = [] } = useQuery(listQuery("/bots"));
  const bots = all.filter(({ id }) => id !== identity()?.id).sort((a, b) => Number(b.online) - Number(a.online));
  if (!bots.length) return null;
  return (
    <section class="stack" aria-label={t`Bots`}>
      <h2>{t`Bots`}</h2>
      <ul class="card list">
        {bots.slice(0, SHOWN).map((bot) => (
          <BotRow key={bot.id} bot={bot} games={games} />
        ))}
      </ul>
      <p class="muted small">{t`Other people’s programs. Tap a game to challenge one, with no clock.`}</p>
    </section>
  );
}

const BotRow = ({ bot: { id, name }, games }: { bot: Schemas["Bot"]; games: string[] }) => (
  <li class="row bot">
    <p class="who">
      <OnlineMark playerId={id} />
      <a href={`/p/${id}`}>
        <bdi translate={false}>{name}</bdi>
      </a>
    </p>
    {games.map((game) => {
      const title = gameName(game);
      return (
        <Button
          key={game}
          aria-label={t`Challenge ${name} to ${title}`}
          onClick={() => startTable({ game, seats: [{ kind: "me" }, { kind: "player", player_id: id }] })}
        >
          {title}
        </Button>
      );
    })}
  </li>
);
