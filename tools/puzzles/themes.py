"""What a puzzle's solution shows."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

from chalicelib.features.puzzles.collection import Theme
from chalicelib.rules.kings_court import COURT, Bitboard, Move, Position
from chalicelib.rules.kings_court.squares import JUMPS

LONG_CHAIN = 4  # jumps
OPENING_DISCS, ENDGAME_DISCS = 32, 14
_NOT_FILE_H = 0x7F7F_7F7F_7F7F_7F7F


def themes_of(start: Position, goal: str, line: Sequence[Move]) -> tuple[Theme, ...]:
    asked = line if goal == "win" else line[:1]
    positions = list(accumulate(asked, Position.play, initial=start))
    first, mine, replies = asked[0], asked[::2], asked[1::2]
    beaten = positions[-1].discs(start.turn.opponent)
    discs = (start.black | start.white).bit_count()
    shown: dict[Theme, bool] = {
        "chain": any(move.captures > 1 for move in mine),
        "long-chain": any(_jumps(move) >= LONG_CHAIN for move in mine),
        "own-discs": any(_jumps(move) > move.captures for move in mine),
        "court-rule": (goal == "win" and bool(beaten)) or not start.discs(start.turn) & COURT,
        "breaking-a-block": any(map(_breaks_a_block, positions, asked)),
        "quiet-move": not first.captured,
        "sacrifice": any(move.captured for move in replies),
        "restraint": first.captures < max(move.captures for move in start.legal_moves()),
        "last-disc": goal == "win" and not beaten,
        "opening": discs >= OPENING_DISCS,
        "middlegame": ENDGAME_DISCS < discs < OPENING_DISCS,
        "endgame": discs <= ENDGAME_DISCS,
    }
    return tuple(theme for theme, is_shown in shown.items() if is_shown)


def _jumps(move: Move) -> int:
    return len(move.path) - 1 if move.path[1] in JUMPS[move.origin] else 0


def _breaks_a_block(position: Position, move: Move) -> bool:
    """No disc of a block can be captured, so one breaks only when a disc of it moves away."""
    return bool(_in_blocks(position.discs(position.turn)) >> move.origin & 1)


def _in_blocks(discs: Bitboard) -> Bitboard:
    pairs = discs & discs >> 1 & _NOT_FILE_H
    corners = pairs & pairs >> 8
    return corners | corners << 1 | corners << 8 | corners << 9
