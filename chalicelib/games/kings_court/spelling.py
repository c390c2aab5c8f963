"""Whether two texts are spellings of the same move, as far as that can be told without the position."""

from __future__ import annotations

from ...rules import RulesError
from ...rules.kings_court.notation import read_path


def means(text: str, move: str) -> bool | None:
    try:
        given, played = read_path(text), read_path(move)
    except RulesError:
        return False
    if (given[0], given[-1]) != (played[0], played[-1]):
        return False
    return given == played or None
