"""What a repair changed, and what it found to be gone for good."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..errors import ApiError
from ..rules import RulesError
from ..store import Key
from ..store.effects import Effect

UNREADABLE = (ValueError, LookupError, ApiError, RulesError)  # what reading a malformed item can raise


class Fix(NamedTuple):
    """One transaction of a repair. Its writes must be conditional on every item that they were computed from."""

    change: str  # the line of the report that counts it
    effects: Sequence[Effect]
    loss: str | None = None  # a sentence about what cannot be brought back


@dataclass
class RepairReport:
    """What a repair did. Its `str` is the text for the operator, which names ids but never a name or an address."""

    changes: Counter[str] = field(default_factory=Counter)
    losses: set[str] = field(default_factory=set)
    skipped: set[Key] = field(default_factory=set)  # items that make no sense, and are left as they are

    def add(self, fix: Fix) -> None:
        self.changes[fix.change] += 1
        if fix.loss:
            self.losses.add(fix.loss)

    def __str__(self) -> str:
        sections = {
            "Repaired:": [f"{change}: {count:,}" for change, count in self.changes.items()],
            "Gone for good:": list(self.losses),
            "Could not be read, and left as they are:": [" ".join(key) for key in self.skipped],
        }
        text = "\n".join("\n  ".join([heading, *sorted(lines)]) for heading, lines in sections.items() if lines)
        return text or "Nothing needed repair."
