"""The request for an opponent."""

from __future__ import annotations

from ...api.table_fields import Timed


class NewPairing(Timed):
    """It needs `clock` or `seconds_per_move`."""
