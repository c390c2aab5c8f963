"""What a change to a table says has happened. Subscribers get these with the table before and after."""

from __future__ import annotations

from dataclasses import dataclass

from ..players.model import Snapshot


@dataclass(frozen=True)
class Invited:
    """A seat waits for its player to agree."""

    seat: int


@dataclass(frozen=True)
class Declined:
    seat: int
    player: Snapshot


@dataclass(frozen=True)
class Started:
    pass


@dataclass(frozen=True)
class TurnBegan:
    """At the start, after a move or a reveal, and after a takeback."""

    turn: int


@dataclass(frozen=True)
class Replied:
    """A seat's plan made the move before, for a player who may be far away."""

    seat: int


@dataclass(frozen=True)
class Finished:
    """Cancelled and abandoned tables finish too."""

    reason: str


@dataclass(frozen=True)
class ModelPaused:
    """A seat's language model will not be asked again until its owner retries."""

    seat: int


@dataclass(frozen=True)
class PlayerChanged:
    """A seat's player has a new name or is reached in another way, or the seat has passed to another account."""

    seat: int
    was: Snapshot


Event = Invited | Declined | Started | TurnBegan | Replied | Finished | ModelPaused | PlayerChanged
