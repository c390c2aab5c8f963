"""Turning the bytes of a file that a person saved into text."""

import math

_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decode(data: bytes) -> str | None:
    """The text in `data`, without its byte order mark. None if it fits no encoding that editors write."""
    from charset_normalizer import from_bytes  # here, so that a cold start does not pay for it

    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    # Matches are ranked by how much they look like prose, which can put Windows-1252 above sound UTF-8.
    best = max(matches, key=lambda match: match.encoding in ("ascii", "utf_8") and 0 not in data, default=None)
    return None if best is None else str(best)
