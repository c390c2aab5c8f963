"""The jobs that send mail about a table. Each job's subject is one player."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import timedelta
from typing import Literal

from ...store import Item, Write
from ...store.documents import difference
from ...store.due import Job, Task
from ...tables.change import Change, TableContext
from ...tables.model import Table
from ..notifications import audience
from ..notifications.audience import Notice


class TableMail(Task):
    table: str


class MailAtTurn(TableMail):
    turn: int
    mode: Literal["turn", "digest"]  # so that a change of mode makes a new job


class TurnMail(MailAtTurn):
    kind = "turn_mail"


class ReminderMail(MailAtTurn):
    kind = "reminder_mail"


class PauseMail(MailAtTurn):
    kind = "pause_mail"


class InvitationMail(TableMail):
    kind = "invitation_mail"


class EndingMail(TableMail):
    kind = "ending_mail"


class DeclinedMail(TableMail):
    kind = "declined_mail"


class PlanMail(TableMail):
    kind = "plan_mail"
    turn: int  # the turn that the planned reply began


def mail_players(ctx: TableContext, change: Change) -> list[Write]:
    """Write the jobs for a change's news, and keep the jobs for turns, invitations and pauses in step with the table.

    So a mail that has not gone out yet is withdrawn when its cause passes.
    """
    before, after = change
    return [
        *difference(_waiting(ctx, before) if before else [], _waiting(ctx, after)),
        *(job.put() for notice in audience.news(change, "mail") for job in _news(ctx, after, notice)),
    ]


def _news(ctx: TableContext, table: Table, notice: Notice) -> Iterator[Job]:
    topic, player = notice
    if topic == "finished":
        yield EndingMail(table=table.id).job(player.id, ctx.clock())
    elif topic == "declined":
        yield DeclinedMail(table=table.id).job(player.id, ctx.clock())
    elif topic == "planned":  # if the opponent moves on meanwhile, the next mail tells of this too
        later = ctx.clock() + timedelta(seconds=ctx.settings.notify_delay)
        yield PlanMail(table=table.id, turn=table.turn).job(player.id, later)


def _waiting(ctx: TableContext, table: Table) -> list[Item]:
    delay = timedelta(seconds=ctx.settings.notify_delay)
    return [job.item() for notice in audience.waiting(table, "mail") for job in _jobs(table, notice, delay)]


def _jobs(table: Table, notice: Notice, delay: timedelta) -> Iterator[Job]:
    topic, player = notice
    mode = player.mail or "turn"
    if topic == "invited":
        # Whoever is asked for a rematch is most likely still at the table.
        yield InvitationMail(table=table.id).job(
            player.id, table.created_at + (delay if table.rematch.previous_id else timedelta())
        )
        return
    first = PauseMail if topic == "paused" else TurnMail
    yield first(table=table.id, turn=table.turn, mode=mode).job(player.id, table.changed_at + delay)
    if due := audience.reminder_time(table, notice):
        yield ReminderMail(table=table.id, turn=table.turn, mode=mode).job(player.id, due)


SUBSCRIBERS = (mail_players,)
