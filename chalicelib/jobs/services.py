"""Everything that a request or a job may use."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from ..live.hints import hint_listeners
from ..live.looking import is_looking
from ..live.pool import keep_pool
from ..moderation.activity import count_games
from ..notify.mail.channel import mail_players
from ..notify.mail.mailers import Mailer
from ..notify.push.channel import push_to_players
from ..notify.webhooks.channel import post_to_webhooks
from ..players.vault import LocalVault, Vault
from ..tables.change import Subscriber, TableContext
from ..tables.computers.ladder import count_progress
from ..tables.plans import follow_plans
from ..tournaments.results import report_result

# All that follows from a change to a table, in the order that each hears of it.
SUBSCRIBERS: tuple[Subscriber, ...] = (
    follow_plans,
    hint_listeners,
    keep_pool,
    mail_players,
    post_to_webhooks,
    partial(push_to_players, is_looking=is_looking),
    count_games,
    report_result,
    count_progress,
)


@dataclass(frozen=True, kw_only=True)
class Services(TableContext):
    """The context, and the services that only the upper layers know of."""

    subscribers: Sequence[Subscriber] = SUBSCRIBERS
    vault: Vault = field(default_factory=LocalVault)
    mailer: Mailer | None = None  # without one nobody can sign in by mail, and no mail is sent
    calls_at_once: int | None = None  # to models, for one owner. One machine shares out its threads in memory instead
    on_aws: bool = False  # only so that the About page can say who holds the data
