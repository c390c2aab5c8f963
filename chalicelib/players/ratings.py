"""Ratings, by Weng and Lin's Plackett-Luce model, which ranks any number of players."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from pydantic import ConfigDict

from ..store.documents import Stored

SCALE = 60  # multiplies openskill's numbers, so that a newcomer has 1500 as in chess
PROVISIONAL_GAMES = 5
PROVISIONAL_OPPONENTS = 5


class Rating(Stored):
    model_config = ConfigDict(frozen=True)

    mu: float = 25.0 * SCALE
    sigma: float = 25.0 / 3 * SCALE
    games: int = 0
    met: tuple[str, ...] | None = None  # a hash for each of the first few opponents. Version 0.1.0 kept none

    @property
    def shown(self) -> int:
        return round(self.mu)

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES or (self.met is not None and len(self.met) < PROVISIONAL_OPPONENTS)

    def having_met(self, opponents: Iterable[str]) -> Rating:
        met = tuple(dict.fromkeys((*(self.met or ()), *opponents)))[:PROVISIONAL_OPPONENTS]
        return self.model_copy(update={"met": met})


def rate(ratings: Sequence[Rating], places: Sequence[int]) -> list[Rating]:
    """The ratings after a game. The lowest place is the best, and equal places are a tie."""
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    teams = [[model.rating(mu=rating.mu / SCALE, sigma=rating.sigma / SCALE)] for rating in ratings]
    rated = model.rate(teams, ranks=[float(place) for place in places])
    return [
        Rating(mu=new.mu * SCALE, sigma=new.sigma * SCALE, games=old.games + 1, met=old.met)
        for old, [new] in zip(ratings, rated, strict=True)
    ]
