"""How a player wants to be told of their games: by mail, by push, and by webhook."""

from __future__ import annotations

import hashlib
from datetime import UTC, datetime, time, timedelta
from typing import Literal

from ..store.documents import Stored

MailMode = Literal["turn", "digest", "none"]

MOST_REFUSALS = 3  # mails refused in a row before mail stops. A single refusal may be the operator's fault
MOST_DEVICES = 10  # they are in the player's item, which every request reads


class MailSettings(Stored):
    mode: MailMode = "turn"
    digest_hour: int = 8
    time_zone: str = "UTC"
    refusals: int = 0
    unsubscribe_key: str | None = None  # not hashed, since every mail needs it. It can only turn mail down or off

    @property
    def refused(self) -> bool:
        return self.refusals >= MOST_REFUSALS

    def local(self, moment: datetime) -> datetime:
        from zoneinfo import ZoneInfo

        return moment.astimezone(ZoneInfo(self.time_zone))

    def next_digest(self, after: datetime) -> datetime:
        """When the next digest is due. An hour that the clocks skip comes an hour late, and a repeated one once."""
        here = self.local(after)
        days = (here.date() + timedelta(days=ahead) for ahead in range(3))
        moments = (datetime.combine(day, time(self.digest_hour), here.tzinfo).astimezone(UTC) for day in days)
        return next(moment for moment in moments if moment > after)


class Failure(Stored):
    """Consecutive failed deliveries to one webhook or device."""

    since: datetime
    latest: datetime
    count: int
    reason: str
    slow: bool

    @classmethod
    def after(cls, last: Failure | None, now: datetime, reason: str, *, slow: bool) -> Failure:
        since, count = (last.since, last.count + 1) if last else (now, 1)
        return cls(since=since, latest=now, count=count, reason=reason, slow=slow)

    def has_lasted(self, length: timedelta, count: int) -> bool:
        return self.count >= count and self.latest - self.since >= length


class Webhook(Stored):
    url: str
    secret: str  # sealed by the vault
    created_at: datetime
    active: bool = True
    failure: Failure | None = None


class Device(Stored):
    """A browser's push subscription. It is stored unencrypted, since it is useless without the site's push key."""

    endpoint: str
    p256dh: str
    auth: str
    name: str
    session: str  # the id of a credential. The subscription ends when that session does
    created_at: datetime
    failure: Failure | None = None

    @property
    def id(self) -> str:
        return hashlib.sha256(self.endpoint.encode()).hexdigest()[:16]
