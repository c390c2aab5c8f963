"""Running simulations side by side, each with its own seed and store, and adding up what they did."""

from __future__ import annotations

import gc
import os
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field

from .backups import Method
from .injector import Point
from .simulation import Simulation
from .stores import empty_store


@dataclass
class Tally:
    hits: dict[Point, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    counts: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    violations: list[str] = field(default_factory=list)

    def add(self, other: Tally) -> None:
        for point, faults in other.hits.items():
            self.hits[point] += faults
        for name, parts in other.counts.items():
            self.counts[name] += parts
        self.violations += other.violations

    def lines(self) -> Iterator[str]:
        for name, parts in self.counts.items():
            yield f"{name}: {parts.total():,} ({', '.join(f'{part} {n:,}' for part, n in parts.most_common())})"


def add_up(run: Callable[[int], Tally], seeds: range) -> Tally:
    total = Tally()
    with ProcessPoolExecutor(min(len(seeds), os.cpu_count() or 1)) as pool:
        for one in pool.map(run, seeds):
            total.add(one)
    return total


def simulate(
    seed: int,
    *,
    operations: int,
    store: str,
    players: int,
    version_condition: bool = True,
    backup: Method | None = None,
) -> Tally:
    def show_progress() -> None:
        broken = f", and {run.ledger.violations[-1]}" if run.ledger.violations else ""
        print(f"seed {seed}: {run.amid_faults:,} operations{broken}", file=sys.stderr)

    gc.set_threshold(50_000)  # the ledger only grows, so looking through it for rubbish is a waste
    with empty_store(store) as empty:
        run = Simulation(empty, seed=seed, players=players, version_condition=version_condition)
        violations = run.run(operations, show_progress, backup=backup)
    return Tally(run.injector.hits, _counts(run), [f"seed {seed}: {violation}" for violation in violations])


def _counts(run: Simulation) -> dict[str, Counter[str]]:
    ledger, tables = run.ledger, run.ledger.tables.values()
    mail, posts = len({sent.id for sent in ledger.mail}), len(ledger.posts)
    return {
        "operations": Counter({"amid faults": run.amid_faults, "in calm": run.operations - run.amid_faults}),
        "faults": sum(run.injector.hits.values(), Counter[str]()),
        "races": Counter({"calls overtaken": run.injector.overtaken}),
        "requests": Counter(str(status or "unanswered") for status in run.client.statuses.elements()),
        "requests of open tabs, besides": Counter(
            str(status or "unanswered") for status in run.tabs.statuses.elements()
        ),
        "updates": ledger.updates,
        "views checked": ledger.views,
        "outages": Counter({"of minutes": len(ledger.outages)}),
        "jobs": run.deliveries,
        **({"repairs": run.repairs} if run.repairs else {}),
        "tables": Counter(table.game for table in tables),
        "clocks": Counter("bank" if table.bank else "each move" for table in tables if table.terms.seconds),
        "pairings": Counter(table.game for table in tables if table.pairing and table.started_at),
        "tournaments": Counter(each.cut_short or each.status for each in ledger.tournaments.values()),
        "tournaments' tables": Counter(table.game for table in tables if table.fixture),
        "endings": Counter(table.result.reason for table in tables if table.result),
        "rated games": Counter(table.game for table in tables if table.seats[0].rating_change is not None),
        "acknowledged moves": Counter(table.game for table in tables for _ in ledger.claims[table.id].acknowledged),
        "mail": Counter(first=mail, again=len(ledger.mail) - mail),
        "webhook events": Counter(first=posts, again=sum(map(len, ledger.posts.values())) - posts),
    }
