"""The rules of Kings Court, published by Bodek Games.

>>> position = START.play("c1xc3").play("H3 F3")
>>> print(position)
wbwbwbwb/bwbwbwbw/wb4wb/bw4bw/wb4wb/bwb2w2/wb1bwbwb/bw1wbwbw b 0
>>> print(position.parse_move("e1 g3"))
e1xe3xg3
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .color import BLACK, WHITE, Color
from .move import Move
from .position import DRAW_AFTER, START, Position
from .record import Node, Record, write_record
from .result import Result
from .squares import COURT, Bitboard, Square, parse_square, square_name, squares_in

if TYPE_CHECKING:
    from .reader import GameEntry, list_games, read_record
else:

    def __getattr__(name: str) -> object:
        """The reader loads when it is first used, since compiling its grammar would slow every cold start."""
        if name in ("GameEntry", "list_games", "read_record"):
            return getattr(import_module(".reader", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "BLACK",
    "COURT",
    "DRAW_AFTER",
    "START",
    "WHITE",
    "Bitboard",
    "Color",
    "GameEntry",
    "Move",
    "Node",
    "Position",
    "Record",
    "Result",
    "Square",
    "list_games",
    "parse_square",
    "read_record",
    "square_name",
    "squares_in",
    "write_record",
]
