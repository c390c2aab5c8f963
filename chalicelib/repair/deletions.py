"""Players who have gone. A deletion of which the store holds any proof is finished, so nobody comes back in part."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..context import Context
from ..features.accounts.deletion import DELETED, delete_account
from ..features.accounts.erasure import ERASED_TEXT, INHERITED, PERSONAL, Erase, request_vacuum
from ..features.chat import lines as chat
from ..features.moderation.log import LOG
from ..features.moderation.reports import reports_partition
from ..players.model import Player, player_key, player_partition
from ..players.storage import load_heirs, load_players, player_writes
from ..store import Check, Delete, Expect, Item, Put, Write
from ..store.due import Job
from ..store.ranges import walk
from ..tables.model import Table, table_key
from ..tables.storage import table_in
from .derived import has_migrated
from .jobs import waiting_tasks
from .kinds import id_in
from .report import Fix


def stand_in_for_missing(ctx: Context, player_ids: Iterable[str]) -> Iterator[Fix]:
    """A player who is named but not stored becomes a deleted one, which every table and tournament can deal with."""
    ids = sorted(set(player_ids))
    for player_id, item in zip(ids, ctx.store.get(list(map(player_key, ids))), strict=True):
        if item is None:
            blank = Player(id=player_id, name=DELETED, created_at=ctx.clock(), deleted=True)
            yield Fix("Missing players marked as deleted", [blank.put()], f"Player {player_id} is missing.")


def finish_deletion(ctx: Context, player_id: str) -> Iterator[Fix]:
    before = load_players(ctx, [player_id]).get(player_id)
    if before and not before.gone:
        after = before.clone()
        writes = delete_account(ctx, after)
        yield Fix("Deletions of accounts finished", [*player_writes(before, after, ctx.clock()), *writes])


def finish_if_being_erased(ctx: Context, job: Item) -> Iterator[Fix]:
    """A guest is also erased after signing in to an account, and nothing says which. So a guest stays, and is whole."""
    if job.data.get("kind") != Erase.kind:
        return
    player = load_players(ctx, [job.data["subject"]]).get(job.data["subject"])
    if player and player.email:
        yield from finish_deletion(ctx, player.id)
    elif player and not player.gone:
        yield Fix("Jobs removed", [Delete(job.key, job.version), player.unchanged()])


def finish_if_seat_is_blank(ctx: Context, row: Item) -> Iterator[Fix]:
    """Once play has started, only its player's deletion leaves a seat with nobody in it."""
    if "you" not in row.data or row.data["status"] == "waiting":
        return
    if (item := ctx.store.get([table_key(id_in(row.key.sort))])[0]) and (table := table_in(item)).started_at:
        seat = table.seats[row.data["you"]]
        if seat.kind == "player" and seat.snapshot is None:
            yield from finish_deletion(ctx, id_in(row.key.partition))


def finish_if_chat_is_being_erased(ctx: Context, item: Item) -> Iterator[Fix]:
    job = Job.model_validate(item.data)
    if job.kind == chat.EraseChat.kind and (stored := ctx.store.get([table_key(job.subject)])[0]):
        task, table = chat.EraseChat.of(job), table_in(stored)
        seat = table.seats[task.seat] if task.seat is not None and table.started_at else None
        if seat and seat.person and seat.chat_before <= task.after:
            yield from finish_deletion(ctx, seat.person.id)


def erase_chat(ctx: Context, table: Table, lines: Iterable[Item]) -> Iterator[Fix]:
    """Erase the lines that a deleted player wrote from their seat, unless a job is about to."""
    tasks = None
    for item in lines:
        line = chat.Line.model_validate(item.data)
        seat = table.seats[line.seat]
        if seat.kind == "player" and seat.snapshot is None and line.n > seat.chat_before and line.text != chat.ERASED:
            tasks = list(waiting_tasks(ctx, chat.EraseChat, table.id)) if tasks is None else tasks
            if not any(task.seat == line.seat and task.after < line.n <= task.until for task in tasks):
                erased = Put(Item(item.key, item.data | {"text": chat.ERASED}), item.version)
                yield Fix("Deleted players' lines of chat erased", [erased, request_vacuum(table.id, ctx.clock())])


def mark_early_chat(ctx: Context, line: Item) -> Iterator[Fix]:
    """A line from before play needs the mark by which its writer's deletion finds it."""
    by, table_id = line.data.get("by"), id_in(line.key.partition)
    if by is None or line.data["text"] == chat.ERASED or not has_migrated(ctx, "erase-leftovers"):
        return
    yield from stand_in_for_missing(ctx, [by])
    writer = load_heirs(ctx, [by])[by]
    mark, guests_mark = chat.early_chat_mark(writer.id, table_id), chat.early_chat_mark(by, table_id)
    if any(ctx.store.get([guests_mark.key, mark.key])):
        return
    erasures = waiting_tasks(ctx, chat.EraseChat, table_id) if writer.deleted else ()
    if not any(task.seat is None and task.after < line.data["n"] for task in erasures):
        writes: list[Write] = [Put(mark.item, Expect.ABSENT), writer.unchanged(), Check(line.key, line.version)]
        yield Fix("List entries written", writes)


def repair_quotes(ctx: Context, item: Item) -> Iterator[Fix]:
    """An entry of the moderation log or a closed report must not go on quoting a deleted player."""
    if item.key.partition == LOG:
        quoted = [item.data.get("player_id")] if item.data.get("detail") else []
    else:
        is_quoting = item.key.partition == reports_partition("closed") and item.data["reason"] != ERASED_TEXT
        quoted = [item.data["reporter_id"], item.data["player_id"]] if is_quoting else []
    for player in load_heirs(ctx, filter(None, quoted)).values():
        if player.deleted and has_migrated(ctx, "erase-leftovers"):
            yield from _erase_again(ctx, player, item)


def repair_erasure(ctx: Context, item: Item) -> Iterator[Fix]:
    player = Player.from_item(item)
    if player.gone:
        items = walk(ctx.store, player_partition(player.id))
        if left := next((one for one in items if one.key.sort.startswith((*PERSONAL, *INHERITED))), None):
            yield from _erase_again(ctx, player, left)


def _erase_again(ctx: Context, player: Player, left_over: Item) -> Iterator[Fix]:
    if not any(waiting_tasks(ctx, Erase, player.id)):
        yield Fix("Jobs written", [Erase().job(player.id, ctx.clock()).put(), Check(left_over.key, left_over.version)])
