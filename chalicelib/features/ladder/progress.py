"""How far a player has come against the engine, as stored."""

from __future__ import annotations

from typing import Literal

from pydantic import Field

from ...context import Context
from ...players.model import player_partition
from ...store import Item, Key
from ...store.documents import Document, Stored

PROGRESS = "PROGRESS"

Outcome = Literal["win", "loss", "draw"]


class GameProgress(Stored):
    """A player's results against the engine in one of the games."""

    best_level: int = 0
    wins: int = 0
    losses: int = 0
    draws: int = 0

    def add(self, outcome: Outcome, level_beaten: int) -> None:
        self.wins += outcome == "win"
        self.losses += outcome == "loss"
        self.draws += outcome == "draw"
        self.best_level = max(self.best_level, level_beaten)


class Progress(Document):
    """A player's progress in every game. It is an item of its own, since every request reads the player's item."""

    player_id: str
    games: dict[str, GameProgress] = Field(default_factory=dict)

    @property
    def key(self) -> Key:
        return progress_key(self.player_id)


def progress_key(player_id: str) -> Key:
    return Key(player_partition(player_id), PROGRESS)


def progress_in(item: Item | None, player_id: str) -> Progress:
    return Progress.from_item(item) if item else Progress(player_id=player_id)


def load_progress(ctx: Context, player_id: str) -> Progress:
    [item] = ctx.store.get([progress_key(player_id)])
    return progress_in(item, player_id)
