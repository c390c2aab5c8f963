"""What an operator can do to a player or a line of chat. Repeating an action changes nothing, and is not logged."""

from __future__ import annotations

from functools import partial

from ...context import Context
from ...errors import ApiError
from ...players.model import Player
from ...players.storage import RefreshSeats, change_player, load_heirs
from ...store import Item, Put, Write
from ...tables.change import TableContext
from ...tables.commit import change_table
from ...tables.model import Table
from ..accounts.erasure import request_vacuum
from ..chat.lines import ERASED, REMOVED, StoredLine, line_key, writer_of
from .log import Operator


def change_standing(
    ctx: Context, operator: Operator, player_id: str, *, name: str | None = None, banned: bool | None = None
) -> Player:
    """Rename a player, ban them, or lift their ban. An argument that is None changes nothing."""

    def change(player: Player) -> list[Write]:
        if banned and player.email in ctx.settings.operator_addresses:
            raise ApiError("not_possible", "An operator cannot be banned.")
        writes: list[Write] = []
        if name is not None and name != player.name:
            writes.append(operator.did(ctx, "rename", f"{player.name} → {name}", player_id=player.id))
            player.name = name
        if banned is not None and banned != player.banned:
            writes.append(operator.did(ctx, "ban" if banned else "lift_ban", player_id=player.id))
            player.banned = banned
        elif banned:  # a ban by version 0.1.0 left the name at their tables
            writes.append(RefreshSeats().job(player.id, ctx.clock()).put())
        return writes

    return change_player(ctx, player_id, change)


def remove_line(ctx: TableContext, operator: Operator, table: Table, number: int) -> None:
    def remove(latest: Table) -> list[Write]:
        [item] = ctx.store.get([line_key(latest, number)])
        if item is None:
            raise ApiError("not_found", "There is no such line.")
        line = StoredLine.model_validate(item.data)
        if line.text in (REMOVED, ERASED):
            return []
        latest.chat.edits = (latest.chat.edits or 0) + 1
        removal = Put(Item(item.key, item.data | {"text": REMOVED}), item.version)
        writer_id = writer_of(latest, line)
        deed = partial(operator.did, ctx, "remove_line", player_id=writer_id, table_id=latest.id)
        writer = load_heirs(ctx, [writer_id]).get(writer_id) if writer_id else None
        if writer is None or writer.deleted:  # so the log must not quote them: nothing would erase it
            return [removal, deed(), request_vacuum(latest.id, ctx.clock())]
        return [removal, deed(line.text), writer.unchanged()]

    change_table(ctx, table, remove)
