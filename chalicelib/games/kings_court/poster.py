"""The board as a PNG, for a link's preview: chat apps show no SVG."""

from __future__ import annotations

from functools import cache
from io import BytesIO
from math import hypot

import png

from ...rules.game import Json
from ...rules.kings_court import COURT, Position

SQUARE, MARGIN = 72, 12  # pixels
RADIUS, RIM = 28.5, 3

Colour = tuple[int, int, int]
_LINE, _BAIZE, _COURT = (31, 74, 60), (76, 138, 114), (226, 194, 131)
_DISCS = {"black": ((48, 48, 52), (14, 14, 16)), "white": ((250, 247, 238), (150, 142, 122))}  # face and rim


def name_of(state: Json) -> str:
    return str(state["position"]).split()[0].replace("/", "-")


def paint(name: str) -> bytes:
    """The PNG of the position that `name` encodes. Raises InvalidPositionError."""
    position, side = Position.parse(f"{name.replace('-', '/')} b"), 8 * SQUARE + 2 * MARGIN
    edge, frame = bytes(_LINE) * MARGIN, [bytes(_LINE) * side] * MARGIN
    rows = list(frame)
    for rank in reversed(range(8)):
        discs = {square: position.color_at(square) for square in range(8 * rank, 8 * rank + 8)}
        tiles = [_tile(disc and disc.value, in_court=bool(COURT >> square & 1)) for square, disc in discs.items()]
        rows += [b"".join((edge, *pieces, edge)) for pieces in zip(*tiles, strict=True)]
    file = BytesIO()
    png.Writer(side, side, greyscale=False).write_packed(file, rows + frame)
    return file.getvalue()


@cache
def _tile(disc: str | None, *, in_court: bool) -> list[bytes]:
    def pixel(x: int, y: int) -> bytes:
        colour = _LINE if {x, y} & {0, SQUARE - 1} else _COURT if in_court else _BAIZE
        if disc:
            (face, rim), inside = _DISCS[disc], RADIUS - hypot(x - (SQUARE - 1) / 2, y - (SQUARE - 1) / 2)
            colour = _mix(_mix(colour, rim, inside), face, inside - RIM)
        return bytes(colour)

    return [b"".join(pixel(x, y) for x in range(SQUARE)) for y in range(SQUARE)]


def _mix(under: Colour, over: Colour, share: float) -> Colour:
    if not 0 < share < 1:
        return over if share > 0 else under
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(under, over, strict=True))
    return red, green, blue
