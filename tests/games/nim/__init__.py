"""Nim with one heap: a whole game in the fewest parts. docs/contributors/adding-a-game.md follows it."""

from chalicelib.games.manifest import Manifest, lazily

from .rules import Nim

NIM = Manifest(
    rules=Nim(),
    endings={"last_stone": "{losers} found no stone left."},
    schema=lazily(".schema", __name__),
    picture=lazily(".picture", __name__),
)
