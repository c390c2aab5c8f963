"""An index of players by name, for the operator's search. Its entries are derived from a player, as a list's are."""

from __future__ import annotations

import unicodedata

from ..store import Item, Key
from .model import Player

NAMES = "NAMES"
MOST_WORDS = 3
_LONGEST_BYTES = 48


def _words(text: str) -> list[str]:
    """Without case, accents, or the characters that show nothing and would hide a name from a search."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Me", "Cf")).split()


def _spelled(words: list[str]) -> str:
    """In hex, which keeps beginnings and is safe in a key and a cursor."""
    return " ".join(words).encode()[:_LONGEST_BYTES].hex()


def name_prefix(text: str) -> str:
    """Of the entries of names in which this text starts at one of the first words."""
    return _spelled(_words(text))


def name_entries(player: Player) -> list[Item]:
    if player.gone:
        return []
    words = _words(player.name)
    spellings = dict.fromkeys(_spelled(words[start:]) for start in range(min(len(words), MOST_WORDS)))
    return [Item(Key(NAMES, f"{spelling}#{player.id}"), {}) for spelling in spellings]


def named_in(entry: Item) -> str:
    return entry.key.sort.partition("#")[2]
