// One of the player's tables, as a link.

import { plural, t } from "@lingui/core/macro";
import { isMyTurn } from "@/features/turns";
import { gameName } from "@/games";
import { namesOf } from "@/games/shared/seats";
import type { Showcase } from "@/games/types";
import { classes } from "@/lib/browser";
import { formatMoment, listOf } from "@/lib/format";
import { useTick } from "@/lib/hooks";
import { clockName, isShortOfTime, timeLeftText, timeToMove } from "@/server/clocks";
import { identity } from "@/server/identity";
import type { TableSummary } from "@/server/types";

const CLOCK_TICK_MS = 10_000;

export const hasPausedModel = ({ seats, status }: TableSummary) =>
  status === "playing" && seats.some(({ llm, player_id }) => llm?.status === "paused" && player_id === identity()?.id);

/** `showcase` is missing for a game that the site lacks. */
export function TableTile({ table, showcase }: { table: TableSummary; showcase?: Showcase }) {
  const others = table.seats.filter((seat) => seat.player_id !== identity()?.id || seat.llm);
  return (
    <li>
      <a class="card" href={`/t/${table.id}`}>
        {showcase ? <showcase.Thumbnail table={table} /> : <img src="/icons/icon.svg" alt="" />}
        <div>
          <strong>
            <bdi>{namesOf(others) || t`Open table`}</bdi>
          </strong>
          <p class="muted small">{`${gameName(table.game)} · ${stageOf(table, showcase)}`}</p>
          <Badges table={table} />
        </div>
      </a>
    </li>
  );
}

function stageOf(table: TableSummary, showcase?: Showcase) {
  if (table.ending) return table.ending.title;
  const names = listOf(table.seats.flatMap((seat) => seat.declined_by ?? []));
  if (table.status === "waiting") return names ? t`${names} declined` : t`Not started`;
  const move = table.last_move;
  return showcase?.progress?.(table) ?? (move ? t`After ${move}` : t`First move`);
}

function Badges({ table }: { table: TableSummary }) {
  const { draw_offer: offer, you, unread_chat: unread } = table;
  const time = timeToMove(table);
  useTick(time !== null && CLOCK_TICK_MS);
  const away = table.seats.find((seat, index) => index !== you && seat.holiday_until)?.holiday_until;
  const until = away && formatMoment(away);
  const badges = [
    ["accent", isMyTurn(table) && t`Your turn`],
    ["accent", table.invited && (table.rematch_of ? t`Rematch offered` : t`Invitation`)],
    ["danger", hasPausedModel(table) && t`Model paused`],
    [isMyTurn(table) && isShortOfTime(table) && "danger", time && timeLeftText(time)],
    [false, table.clock && !table.result && clockName(table)],
    ["gold", until && t`Away until ${until}`],
    ["gold", offer !== null && offer !== you && t`Draw offered`],
    ["gold", unread > 0 && plural(unread, { one: "# new message", other: "# new messages" })],
    [false, table.status === "waiting" && table.seats.some((seat) => seat.declined) && t`Declined`],
  ] as const;
  return (
    <p class="row">
      {badges.map(
        ([tone, text]) =>
          text && (
            <span key={text} class={classes("badge", tone)}>
              {text}
            </span>
          ),
      )}
    </p>
  );
}
