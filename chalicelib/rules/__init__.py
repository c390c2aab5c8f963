"""Each game as pure functions over immutable values.

This package needs only the standard library, except to read a record from bytes.
"""

from .errors import (
    AmbiguousMoveError,
    IllegalMoveError,
    InvalidMoveError,
    InvalidPositionError,
    InvalidRecordError,
    RulesError,
)

__all__ = [
    "AmbiguousMoveError",
    "IllegalMoveError",
    "InvalidMoveError",
    "InvalidPositionError",
    "InvalidRecordError",
    "RulesError",
]
