"""The games, each as one manifest. docs/contributors/adding-a-game.md says what goes into one."""

from __future__ import annotations

from .court import COURT
from .kings_court import KINGS_COURT
from .manifest import Manifest

GAMES: dict[str, Manifest] = {game.rules.id: game for game in (KINGS_COURT, COURT)}
