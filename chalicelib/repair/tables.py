"""Repairing a table: its history, chat and review, its rematch, its places in lists and its jobs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..context import Context
from ..features.chat import lines as chat
from ..features.live.pool import pool_entries
from ..features.mail.subscribers import ReminderMail, mail_players
from ..features.review.reviewing import Review, ReviewSlice, is_done
from ..rules import RulesError
from ..store import Check, Delete, Expect, Item, Put
from ..store.effects import Effect
from ..store.ranges import walk
from ..tables import history
from ..tables.change import Change, TableContext
from ..tables.commit import effects_of
from ..tables.model import Entry, Table, table_key
from ..tables.moves import begin_turn
from ..tables.schedule import job_writes
from ..tables.storage import table_in
from ..tables.views.listings import listings
from .deletions import erase_chat, stand_in_for_missing
from .derived import is_still_to_come, write_missing
from .jobs import waiting_tasks
from .kinds import id_in
from .report import Fix

LOST_LINE = "[lost]"


def saving(ctx: TableContext, before: Table, after: Table) -> list[Effect]:
    """The usual save, but with no look at the clock: the site may be down, and only it gives that time back."""
    return effects_of(ctx, Change(before, after))


def player_ids(table: Table) -> set[str]:
    return table.member_ids | {seat.declined_by.id for seat in table.seats if seat.declined_by}


def require_players(ctx: Context, item: Item) -> Iterator[Fix]:
    return stand_in_for_missing(ctx, player_ids(table_in(item)))


def list_entries(table: Table) -> list[Item]:
    return [*listings(table), *pool_entries(table)]


def repair_derived(ctx: TableContext, item: Item) -> Iterator[Fix]:
    """Of the mail that waits, only a reminder whose time has not come is known not to have been sent."""
    table = table_in(item)
    jobs = [write.item for write in job_writes(None, table) if isinstance(write, Put)]
    mail = (write.item for write in mail_players(ctx, Change(None, table)) if isinstance(write, Put))
    reminders = (job for job in mail if job.data["kind"] == ReminderMail.kind and is_still_to_come(ctx, job))
    return write_missing(ctx, table, [*list_entries(table), *jobs, *reminders])


def repair_rematch(ctx: TableContext, item: Item) -> Iterator[Fix]:
    table = table_in(item)
    if table.rematch_id and not ctx.store.get([key := table_key(table.rematch_id)])[0]:
        after = table.clone()
        after.rematch_id = None
        effects = [*saving(ctx, table, after), Check(key, Expect.ABSENT)]
        yield Fix("Rematches that can be asked for again", effects, f"Table {table.rematch_id} is missing.")


def repair_history(ctx: TableContext, item: Item) -> Iterator[Fix]:
    """A game that has lost a page of moves keeps its position, and its record starts there.

    A game with secret moves cannot start from any position, so it goes back to the last move before the gap.
    """
    table = table_in(item)
    if not table.pages:
        return
    pages = walk(ctx.store, table.key.partition, history.PREFIX)
    unbroken = sum(int(id_in(page.key.sort)) == number for number, page in enumerate(pages))
    # A takeback can have a page written again, with other moves.
    if unbroken >= table.pages and (table.takeback_turn is None or _replays(table, history.read(ctx.store, table))):
        return
    after = table.clone()
    if table.rules.allows_takebacks:
        after.start, after.pages, after.recent, after.taken_back = table.state, 0, [], []
        loss = f"Table {table.id} has lost the record of its moves so far. Its position stands."
    else:
        _go_back(ctx, after, history.read(ctx.store, table, 0, unbroken * history.PAGE))
        loss = f"Table {table.id} has lost all but its first {history.length(after)} moves."
    review = Delete(Review(table_id=table.id).key)
    yield Fix("Histories shortened", [*saving(ctx, table, after), review], loss)


def _replays(table: Table, entries: Sequence[Entry]) -> bool:
    state = table.rules.load(table.start)
    try:
        for entry in entries:
            state = table.rules.play(state, entry.seat, table.rules.read_move(state, entry.seat, entry.move)).state
    except RulesError:
        return False
    return table.rules.dump(state) == table.state


def _go_back(ctx: Context, table: Table, entries: Sequence[Entry]) -> None:
    """Go back to the start of the last turn in which a seat chose one of these moves. That turn may be incomplete."""
    first_moves = {entry.turn: state for entry, state in reversed(list(history.replay(table, entries)))}
    turn = max(first_moves, default=0)
    history.cut(table, [entry for entry in entries if entry.turn < turn])
    table.set_state(first_moves.get(turn) or table.rules.load(table.start))
    table.turn = turn
    if table.status == "playing":
        begin_turn(table, ctx.clock())


def repair_chat(ctx: TableContext, item: Item) -> Iterator[Fix]:
    """The table counts the lines that are stored, with no gap, and none of them is a deleted player's."""
    table = table_in(item)
    lines = {int(id_in(one.key.sort)): one for one in walk(ctx.store, table.key.partition, chat.PREFIX)}
    if table.status == "waiting":  # a later line may be from someone who does not sit here yet
        for n in [n for n in lines if n > table.chat_count]:
            late = lines.pop(n)
            loss = f"Table {table.id} has lost its last lines of chat."
            yield Fix("Leftover items removed", [Delete(late.key, late.version), table.unchanged()], loss)
    last = max(lines, default=0)
    for n in range(last - 1, 0, -1):
        if n not in lines:
            gap = chat.Line.model_validate(lines[n + 1].data | {"n": n, "text": LOST_LINE})
            lines[n] = Item(chat.line_key(table, n), gap.dump())
            loss = f"Table {table.id} has lost some lines of chat."
            yield Fix("Gaps in chat filled", [Put(lines[n], Expect.ABSENT), table.unchanged()], loss)
    yield from erase_chat(ctx, table, list(lines.values()))
    if last != table.chat_count:
        yield _count_chat(ctx, table, last)


def _count_chat(ctx: TableContext, table: Table, count: int) -> Fix:
    after = table.clone()
    after.chat_count = count
    for seat in after.seats:
        seat.chat_before, seat.chat_read = min(seat.chat_before, count), min(seat.chat_read, count)
    loss = f"Table {table.id} has lost its last lines of chat." if count < table.chat_count else None
    return Fix("Chats counted again", saving(ctx, table, after), loss)


def repair_review(ctx: Context, item: Item) -> Iterator[Fix]:
    """A review of a game that is not over, or one that no job will finish, is dropped. Anyone can ask for it again."""
    review = Review.from_item(item)
    if stored := ctx.store.get([table_key(review.table_id)])[0]:
        table = table_in(stored)
        slices = (task.first for task in waiting_tasks(ctx, ReviewSlice, table.id))
        if table.status != "finished" or not (is_done(review, table) or len(review.verdicts) in slices):
            yield Fix("Unfinished reviews dropped", [Delete(item.key, item.version), table.unchanged()])
