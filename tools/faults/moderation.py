"""Players who report each other and an operator who deals with it, amid the faults."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any

from chalicelib.features.accounts.erasure import ERASED_TEXT
from chalicelib.features.moderation.log import LOG
from chalicelib.store import Item
from chalicelib.tables.model import Table

from .client import Person, Request
from .injector import Injector
from .ledger import Ledger
from .people import People

OPERATOR = "regular0@example.com"
LISTS = ("reports", "players?q=name", f"players?q={OPERATOR}", "log", "days?limit=2", "failed-jobs", "invitations")


def _deleted(stored: Sequence[Item]) -> set[str]:
    """The deleted players, with the guests whose games they had taken over."""
    players = [item.data for item in stored if item.key.sort == "PLAYER"]
    deleted = {player["id"] for player in players if player["deleted"]}
    return deleted | {player["id"] for player in players if player.get("merged_into") in deleted}


def _reason_as_filed(report: Item, deleted: set[str], reasons: Mapping[str, str]) -> str:
    """A report's reason as it was filed. The deletion of either player may have erased the stored reason."""
    may_be_erased = deleted & {report.data["reporter_id"], report.data["player_id"]}
    if may_be_erased and report.data["reason"] == ERASED_TEXT:
        return reasons.get(report.data["id"], report.key.sort)
    return str(report.data["reason"])


class Moderation:
    def __init__(self, injector: Injector, ledger: Ledger, people: People) -> None:
        self._rng, self._ledger, self._people, self._numbers = injector.rng, ledger, people, count()
        self._invitations: list[str] = []
        self._withdrawn: set[str] = set()
        self._unlogged_at_restore = Counter[str]()

    def next_request(self, table: Table) -> Request | None:
        steps = (
            self._report,
            self._report,
            self._close,
            self._remove,
            self._change,
            self._invite,
            self._withdraw,
            self._write,
            self._look,
        )
        return self._rng.choice(steps)(table)

    @property
    def _operator(self) -> Person:
        return next(person for person in self._people.regulars.values() if person.address == OPERATOR)

    def _report(self, table: Table) -> Request:
        reason = f"Report {next(self._numbers)}"

        def done(status: int, report: Any) -> None:
            if status == 201:
                self._ledger.reports[reason] = report["id"]

        body = {"player_id": table.host_id or "nobody", "table_id": table.id, "reason": reason}
        return Request(self._people.anyone(), "POST /reports", body, done, key=reason)

    def _close(self, _table: Table) -> Request | None:
        if not self._ledger.reports:
            return None
        report_id = self._rng.choice(list(self._ledger.reports.values()))

        def done(status: int, _report: Any) -> None:
            if status == 200:
                self._ledger.closed_reports.add(report_id)

        return Request(self._operator, f"PATCH /operator/reports/{report_id}", {"status": "closed"}, done)

    def _remove(self, table: Table) -> Request | None:
        if not table.chat.count:
            return None
        self._ledger.claims[table.id].removed.add(line := self._rng.randint(1, table.chat.count))
        return Request(self._operator, f"DELETE /operator/tables/{table.id}/chat/{line}")

    def _change(self, _table: Table) -> Request:
        """A request that bans a visitor or renames a regular.

        Regulars are never banned, since their mail is checked.
        """
        person = self._people.anyone()
        banning = person.id not in self._people.regulars
        if banning:
            del self._people.present[person.id]
        changes = {"banned": True} if banning else {"name": f"Name {next(self._numbers)}!"}
        return Request(self._operator, f"PATCH /operator/players/{person.id}", dict(changes))

    def _invite(self, _table: Table) -> Request:
        def done(status: int, invitation: Any) -> None:
            if status == 201:
                self._invitations.append(invitation["id"])

        body = {"email": f"guest{next(self._numbers)}@example.com"}
        return Request(self._operator, "POST /operator/invitations", body, done)

    def _withdraw(self, _table: Table) -> Request | None:
        if not self._invitations:
            return None
        self._withdrawn.add(invitation_id := self._rng.choice(self._invitations))
        return Request(self._operator, f"DELETE /operator/invitations/{invitation_id}")

    def settle(self, job_id: str) -> Request:
        line = self._rng.choice(["POST /operator/failed-jobs/{}/retry", "DELETE /operator/failed-jobs/{}"])
        return Request(self._operator, line.format(job_id))

    def _write(self, _table: Table) -> Request:
        return Request(self._operator, "PUT /operator/about", {"text": f"Text {next(self._numbers)}"})

    def _look(self, table: Table) -> Request:
        what = self._rng.choice([*LISTS, f"tables/{table.id}/chat"])
        return Request(self._operator, f"GET /operator/{what}")

    def check(self, items: Iterable[Item]) -> Iterator[str]:
        """Each report is stored once, and each closing, withdrawal and ban is logged once."""
        stored = list(items)
        reports = [item for item in stored if item.key.partition.startswith("REPORTS#")]
        deleted = _deleted(stored)
        reasons = {report_id: reason for reason, report_id in self._ledger.reports.items()}
        times = Counter(_reason_as_filed(item, deleted, reasons) for item in reports)
        if any(times[reason] != 1 for reason in [*self._ledger.reports, *times]):
            yield "a report is lost or doubled"
        closed = {item.data["id"] for item in reports if item.key.partition.endswith("closed")}
        unlogged = self._unlogged(stored)
        unlogged.subtract(self._unlogged_at_restore)
        if self._ledger.closed_reports - closed or unlogged["close_report"]:
            yield "a report's closing is lost, or not logged once"
        if unlogged["withdraw_invitation"]:
            yield "an invitation's withdrawal is lost, or not logged once"
        if unlogged["ban"]:
            yield "a ban is not logged once"

    def note_restore(self, stored: Sequence[Item]) -> None:
        """What the operator did during a backup may be restored without its entry in the log, or the reverse."""
        self._invitations, self._withdrawn = [], set()
        self._unlogged_at_restore = self._unlogged(stored)

    def _unlogged(self, stored: Sequence[Item]) -> Counter[str]:
        """For each kind of deed, how many more were done than logged."""
        done = Counter(
            close_report=sum(item.key.partition == "REPORTS#closed" for item in stored),
            withdraw_invitation=len(self._withdrawn),
            ban=sum(item.key.sort == "PLAYER" and item.data["banned"] for item in stored),
        )
        done.subtract(item.data["deed"] for item in stored if item.key.partition == LOG)
        return done
