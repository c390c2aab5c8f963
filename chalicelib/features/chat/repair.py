"""Repairing a table's chat, and erasing the lines of deleted players that a restore has brought back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ...context import Context
from ...jobs.items import JOB
from ...kinds import id_in
from ...players.storage import load_heirs
from ...repair.derived import has_migrated
from ...repair.jobs import waiting_tasks
from ...repair.report import Fix
from ...repair.steps import RepairStep, Stage
from ...store import Check, Delete, Expect, Item, Put, Write
from ...store.due import Job
from ...store.ranges import walk
from ...tables.change import TableContext
from ...tables.items import TABLE
from ...tables.model import Table, table_key
from ...tables.storage import table_in
from ..accounts.erasure import request_vacuum
from ..accounts.repair import finish_deletion, stand_in_for_missing
from ..play.repair import saving
from . import lines as chat
from .items import CHAT_LINE

LOST_LINE = "[lost]"


def repair_chat(ctx: TableContext, item: Item) -> Iterator[Fix]:
    """Make a table's count of chat lines match the stored lines, fill any gaps, and erase deleted players' lines."""
    table = table_in(item)
    lines = {int(id_in(one.key.sort)): one for one in walk(ctx.store, table.key.partition, chat.PREFIX)}
    if table.status == "waiting":  # a later line may be from someone who does not sit here yet
        for n in [n for n in lines if n > table.chat.count]:
            late = lines.pop(n)
            loss = f"Table {table.id} has lost its last lines of chat."
            yield Fix("Leftover items removed", [Delete(late.key, late.version), table.unchanged()], loss)
    last = max(lines, default=0)
    for n in range(last - 1, 0, -1):
        if n not in lines:
            gap = chat.StoredLine.model_validate(lines[n + 1].data | {"n": n, "text": LOST_LINE})
            lines[n] = Item(chat.line_key(table, n), gap.dump())
            loss = f"Table {table.id} has lost some lines of chat."
            yield Fix("Gaps in chat filled", [Put(lines[n], Expect.ABSENT), table.unchanged()], loss)
    yield from erase_chat(ctx, table, list(lines.values()))
    if last != table.chat.count:
        yield _count_chat(ctx, table, last)


def _count_chat(ctx: TableContext, table: Table, count: int) -> Fix:
    after = table.clone()
    after.chat.count = count
    for seat in after.seats:
        seat.chat_before, seat.chat_read = min(seat.chat_before, count), min(seat.chat_read, count)
    loss = f"Table {table.id} has lost its last lines of chat." if count < table.chat.count else None
    return Fix("Chats counted again", saving(ctx, table, after), loss)


def erase_chat(ctx: Context, table: Table, lines: Iterable[Item]) -> Iterator[Fix]:
    """Erase the lines that a deleted player wrote from their seat, unless a job is about to."""
    tasks = None
    for item in lines:
        line = chat.StoredLine.model_validate(item.data)
        seat = table.seats[line.seat]
        if seat.kind == "player" and seat.snapshot is None and line.n > seat.chat_before and line.text != chat.ERASED:
            tasks = list(waiting_tasks(ctx, chat.EraseChat, table.id)) if tasks is None else tasks
            if not any(task.seat == line.seat and task.after < line.n <= task.until for task in tasks):
                erased = Put(Item(item.key, item.data | {"text": chat.ERASED}), item.version)
                yield Fix("Deleted players' lines of chat erased", [erased, request_vacuum(table.id, ctx.clock())])


def finish_if_chat_is_being_erased(ctx: Context, item: Item) -> Iterator[Fix]:
    job = Job.model_validate(item.data)
    if job.kind == chat.EraseChat.kind and (stored := ctx.store.get([table_key(job.subject)])[0]):
        task, table = chat.EraseChat.of(job), table_in(stored)
        seat = table.seats[task.seat] if task.seat is not None and table.started_at else None
        if seat and seat.person and seat.chat_before <= task.after:
            yield from finish_deletion(ctx, seat.person.id)


def mark_early_chat(ctx: Context, line: Item) -> Iterator[Fix]:
    """For a line written before play, write the missing mark by which its writer's deletion finds it."""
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


STEPS = (
    RepairStep(Stage.TABLES, JOB, finish_if_chat_is_being_erased),
    RepairStep(Stage.TABLES, TABLE, repair_chat),
    RepairStep(Stage.TOURNAMENTS, CHAT_LINE, mark_early_chat),
)
