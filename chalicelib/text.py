"""Turning the bytes of a file that a person saved into text."""

import codecs
import math


def decode(data: bytes) -> str | None:
    """The text in `data`, without its byte order mark. None if it fits no encoding that editors write."""
    from charset_normalizer import from_bytes  # here, so that a cold start does not pay for it

    # The library ranks encodings by how much the result looks like prose, which a list of moves does not.
    # So it gets one at a time, and the first that fits wins.
    for encoding in _likely_encodings(data):
        matches = from_bytes(data, cp_isolation=[encoding], threshold=math.inf, preemptive_behaviour=False)
        if (match := matches.best()) is not None:
            return str(match)
    return None


def _likely_encodings(data: bytes) -> list[str]:
    """Almost any bytes are valid UTF-16, so it needs a byte order mark, or the zero bytes of its Latin letters."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):
        return ["utf_32", "utf_16"]
    even, odd = data[::2].count(0), data[1::2].count(0)
    wide = ["utf_16_be" if even > odd else "utf_16_le"] if abs(even - odd) > 1 else []
    return [*wide, "utf_8", "cp1252"]
