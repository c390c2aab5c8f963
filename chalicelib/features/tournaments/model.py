"""A tournament and its rounds, as stored."""

from __future__ import annotations

from datetime import datetime
from typing import Literal

from pydantic import ConfigDict, Field

from ...store import Key
from ...store.documents import Document, Stored
from ...tables.clock import Bank, Terms
from ...tables.model import Status
from .results import GameScore, tournament_partition

Format = Literal["round_robin", "swiss"]
# Why an entrant is no longer paired.
Exit = Literal["withdrew", "absent", "removed", "banned"]
# Why a tournament ended before its last round.
Cause = Literal["organiser", "organiser_gone", "never_started", "too_few_players", "no_pairing"]

MOST_PLAYERS: dict[Format, int] = {"round_robin": 20, "swiss": 200}
MOST_SWISS_ROUNDS = 20
ROUNDS = "ROUND#"


def tournament_key(tournament_id: str) -> Key:
    return Key(tournament_partition(tournament_id), "TOURNAMENT")


def round_key(tournament_id: str, number: int) -> Key:
    return Key(tournament_partition(tournament_id), f"{ROUNDS}{number:02}")


class Entrant(Stored):
    id: str  # the player's id, or for the engine an id made from its level
    name: str
    bot: bool | None = None
    level: int | None = None  # of the engine
    rating: int | None = None  # on entering, for the seeding
    left: Exit | None = None
    gone: bool | None = None  # no player has this id any more
    back_after: int | None = None  # the round after which they last rejoined
    heir_id: str | None = None  # the account that this guest signed in to, which has an entry of its own
    place: int | None = None  # on the podium

    @property
    def disqualified(self) -> bool:
        return self.left in ("removed", "banned")


class Pairing(Stored):
    """A game of a round. It has no table if one of the two had left before it."""

    model_config = ConfigDict(frozen=True)

    players: tuple[int, int]  # places among the entrants, by seat. The first has the first move
    table_id: str | None = None
    score: GameScore | None = None


class Round(Stored):
    """A round's pairings. Their scores are copied in when the round closes, and are items of their own until then."""

    number: int
    pairings: list[Pairing]
    byes: list[int]


class Tournament(Document):
    id: str
    name: str
    game: str
    format: Format
    rounds: int | None = None  # a round robin's are known once it starts
    double: bool = False
    all_at_once: bool = False
    seconds_per_move: int | None = None
    bank: Bank | None = None
    break_seconds: int = 0
    holidays: bool = True
    listed: bool = False
    invite: str
    organiser_id: str | None = None  # None once they delete their account
    organiser_name: str
    organiser_banned: bool = False
    notice: str | None = None
    created_at: datetime
    starts_at: datetime | None = None

    status: Status = "waiting"
    changed_at: datetime  # when the status last changed
    entrants: list[Entrant] = Field(default_factory=list)  # from the start on, in seeding order, and only ever added to
    barred: list[str] = Field(default_factory=list)  # players who were removed before the start
    paired: int = 0  # rounds that have been paired
    begun: int = 0  # rounds whose tables all exist
    closed: int = 0  # rounds that hold all their scores
    seated: int = 0  # tables made, of the rounds that are paired and not begun
    next_round_at: datetime | None = None
    paused_until: datetime | None = None
    cancelled: bool = False
    cut_short: Cause | None = None
    alarm: datetime | None = None  # when the tournament's job runs next

    @property
    def key(self) -> Key:
        return tournament_key(self.id)

    @property
    def terms(self) -> Terms:
        return Terms(self.seconds_per_move, self.bank)

    @property
    def active(self) -> list[int]:
        return [number for number, entrant in enumerate(self.entrants) if entrant.left is None]

    @property
    def shown_name(self) -> str:
        return "Tournament" if self.organiser_banned else self.name

    @property
    def shown_notice(self) -> str | None:
        return None if self.organiser_banned else self.notice

    def entrant(self, player_id: str | None) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.id == player_id), None)

    def wake(self, now: datetime) -> None:
        """Have the tournament's job run now."""
        self.alarm = min(self.alarm or now, now)
