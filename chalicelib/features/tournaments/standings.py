"""Who is ahead. Points are counted in halves, so that every sum is exact."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from .model import Entrant, Round, Tournament
from .results import DRAW, LOSS, WIN

PODIUM_PLACES = 3
MOST_ON_A_PODIUM = 20


@dataclass
class EntrantStanding:
    """One entrant's part of the standings."""

    entrant: Entrant
    games: list[tuple[int, int]] = field(default_factory=list)  # the opponent, and the half points won from them
    halves: int = 0
    buchholz: float = 0
    sonneborn_berger: float = 0
    rank: int = 0

    def count(self, outcome: int) -> int:
        return sum(halves == outcome for _opponent, halves in self.games)

    @property
    def record(self) -> dict[str, int]:
        return {"wins": self.count(WIN), "draws": self.count(DRAW), "losses": self.count(LOSS)}


def standings(tournament: Tournament, rounds: Sequence[Round]) -> list[EntrantStanding]:
    """The standings, best first. Entrants who are level keep the order of the seeding."""
    ranking = [EntrantStanding(entrant) for entrant in tournament.entrants]
    for one in rounds:
        for number in one.byes:
            ranking[number].halves += WIN if tournament.format == "swiss" else LOSS
        for pairing in one.pairings:
            for seat, halves in enumerate(pairing.score.halves if pairing.score else ()):
                standing = ranking[pairing.players[seat]]
                standing.games.append((pairing.players[1 - seat], halves))
                standing.halves += halves
    for standing in ranking:
        standing.buchholz = sum(ranking[opponent].halves for opponent, _halves in standing.games) / 2
        standing.sonneborn_berger = sum(ranking[opponent].halves * halves for opponent, halves in standing.games) / 4

    def merit(one: EntrantStanding) -> tuple[float, ...]:
        buchholz = one.buchholz if tournament.format == "swiss" else 0  # in a round robin it only mirrors the points
        return not one.entrant.disqualified, one.halves, buchholz, one.sonneborn_berger, one.count(WIN)

    ranking.sort(key=merit, reverse=True)
    ranks: dict[tuple[float, ...], int] = {}
    for place, standing in enumerate(ranking, start=1):
        standing.rank = ranks.setdefault(merit(standing), place)
    return ranking


def award_places(ranking: Sequence[EntrantStanding]) -> None:
    """Give out the podium places. A place needs some points.

    A place that a crowd shares is not given, since its list entries would not fit in one transaction.
    """
    sharing = Counter(standing.rank for standing in ranking)
    for standing in ranking:
        fits = standing.rank <= PODIUM_PLACES and standing.rank - 1 + sharing[standing.rank] <= MOST_ON_A_PODIUM
        if fits and standing.halves and not standing.entrant.disqualified:
            standing.entrant.place = standing.rank
