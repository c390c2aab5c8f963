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
class Line:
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


def standings(tournament: Tournament, rounds: Sequence[Round]) -> list[Line]:
    """Best first. Those who are level keep the order of the seeding."""
    lines = [Line(entrant) for entrant in tournament.entrants]
    for one in rounds:
        for number in one.byes:
            lines[number].halves += WIN if tournament.format == "swiss" else LOSS
        for pairing in one.pairings:
            for seat, halves in enumerate(pairing.score.halves if pairing.score else ()):
                line = lines[pairing.players[seat]]
                line.games.append((pairing.players[1 - seat], halves))
                line.halves += halves
    for line in lines:
        line.buchholz = sum(lines[opponent].halves for opponent, _halves in line.games) / 2
        line.sonneborn_berger = sum(lines[opponent].halves * halves for opponent, halves in line.games) / 4

    def merit(line: Line) -> tuple[float, ...]:
        buchholz = line.buchholz if tournament.format == "swiss" else 0  # in a round robin it only mirrors the points
        return not line.entrant.disqualified, line.halves, buchholz, line.sonneborn_berger, line.count(WIN)

    lines.sort(key=merit, reverse=True)
    ranks: dict[tuple[float, ...], int] = {}
    for place, line in enumerate(lines, start=1):
        line.rank = ranks.setdefault(merit(line), place)
    return lines


def award_places(lines: Sequence[Line]) -> None:
    """A place needs a point to its name. One that a crowd shares is no honour, and would not fit in a transaction."""
    sharing = Counter(line.rank for line in lines)
    for line in lines:
        fits = line.rank <= PODIUM_PLACES and line.rank - 1 + sharing[line.rank] <= MOST_ON_A_PODIUM
        if fits and line.halves and not line.entrant.disqualified:
            line.entrant.place = line.rank
