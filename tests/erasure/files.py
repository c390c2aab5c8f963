"""Searching the bytes of a data folder."""

import subprocess
import sys

# Closing a file drops every lock that this process holds on it, SQLite's too, so another process reads it.
_SEARCH = """
import pathlib, sys
held = b""
for path in pathlib.Path(sys.argv[1]).rglob("*"):
    try:
        held += path.read_bytes().lower()
    except (FileNotFoundError, IsADirectoryError):
        pass
print(*(word for word in sys.argv[2:] if word.lower().encode() in held), sep="\\n")
"""


def found_in(folder, words):
    """Those of the words that some file in the folder holds, in any letter case."""
    return subprocess.check_output([sys.executable, "-S", "-c", _SEARCH, folder, *words], text=True).split()
