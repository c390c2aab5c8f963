"""What the site had acknowledged when a backup began, all of which it must still honour once that is restored."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from copy import deepcopy
from datetime import datetime
from itertools import chain

from chalicelib.store import Item

from .ledger import Claims, Ledger


class Promises:
    def __init__(self, ledger: Ledger, began: datetime) -> None:
        self._ledger, self._began = ledger, began
        self._table_ids, self._claims = set(ledger.tables), deepcopy(ledger.claims)
        self._entries, self._solved, self._sign_ins = set(ledger.entries), set(ledger.solved), list(ledger.sign_ins)
        self._reports, self._closed_reports = dict(ledger.reports), set(ledger.closed_reports)
        self._jobs_are_kept = True

    def excuse(self, losses: Iterable[str], regulars: Collection[str]) -> None:
        """A torn backup may lose the moves that its repair reports, waiting notifications, and a guest's puzzles."""
        shortened = " ".join(loss for loss in losses if "moves so far" in loss or "all but its first" in loss)
        for table_id, claims in self._claims.items():
            if table_id in shortened:
                claims.acknowledged.clear()
        self._solved = {solved for solved in self._solved if solved[0] in regulars}
        self._sign_ins, self._jobs_are_kept = [], False

    def rewind(self, restored: Sequence[Item], now: datetime) -> list[str]:
        """Make the ledger that of the restored site, and return the tables that it should have and lacks."""
        ledger, spans = self._ledger, dict(self._ledger.spans)
        ledger.read_store(restored, now)
        ledger.entries, ledger.solved, ledger.sign_ins = self._entries, self._solved, self._sign_ins
        ledger.reports, ledger.closed_reports = self._reports, self._closed_reports
        for table_id, claims in ledger.claims.items():
            promised = self._claims.get(table_id, Claims())
            claims.refused -= claims.acknowledged
            claims.acknowledged, claims.chat = promised.acknowledged, promised.chat
        for event, standing in ledger.spans.items():
            earlier = spans.get(event, standing)
            standing.since, standing.inherited = earlier.since, earlier.inherited
        ledger.spans |= {event: span for event, span in spans.items() if (span.until or now) < self._began}
        ledger.torn |= {event for event, span in spans.items() if span.since >= self._began or not self._jobs_are_kept}
        ledger.restored_jobs |= {job.id for job in ledger.jobs.values()}
        if not self._jobs_are_kept:
            ledger.poison &= ledger.restored_jobs | {job.id for job in ledger.dead_letters}
        for sent in chain(ledger.mail, *ledger.posts.values(), *ledger.pushes.values()):
            sent.may_repeat |= sent.at >= self._began
        lost = sorted(self._table_ids - ledger.tables.keys())
        return [f"table {table_id} is lost by the restore" for table_id in lost]
