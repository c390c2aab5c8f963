"""Telling the games in a file apart. No move is played, so a fault in one game keeps no other from being read.

A game is its header, then its moves, then its result, and it may lack any of them.
The next game begins where that order starts again.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ..position import START
from ..squares import square_name
from . import grammar
from .text import Token, verdict_in

_OPENING_SQUARES = {square_name(move.origin) for move in START.legal_moves()}
_OF_THE_START = {"game", "position"}
_OF_THE_PLAYERS = {"black", "white", "pairing"}


def split_games(tokens: Iterable[Token]) -> Iterator[list[Token]]:
    """The tokens of one game at a time. Nothing, if the text holds no game."""
    parts = _parts(tokens)
    game = next(parts)
    for part in parts:
        if part.continues(game):
            game.take_in(part)
        else:
            yield game.tokens
            game = part
    if game.is_a_game:
        yield game.tokens


@dataclass(slots=True)
class _Part:
    """The tokens from one place where the order starts again to the next."""

    tokens: list[Token] = field(default_factory=list)
    tags: set[str] = field(default_factory=set)
    first_move: int | None = None
    """An index in `tokens`."""
    has_result: bool = False
    """A result has been given, in any form, since the latest move."""
    is_scored: bool = False
    """That result is a score that stands by itself."""
    depth: int = 0
    """How many variations are open."""
    number: int = 0
    """The number of the coming move, or 0 if it has none."""
    first_number: int = 0
    highest_number: int = 0
    paragraph: int | None = None
    """The index of the latest blank line, unless a tag, move or score of this game has come since."""

    @property
    def has_moves(self) -> bool:
        return self.first_move is not None

    @property
    def is_a_game(self) -> bool:
        """With no moves, as after a forfeit, a game needs a Game or Position tag, or its players and a result."""
        is_forfeit = (self.has_result and self.tags & _OF_THE_PLAYERS) or (self.is_scored and self.tags)
        return bool(self.has_moves or self.tags & _OF_THE_START or is_forfeit)

    def add(self, token: Token) -> None:
        if token.kind == "blank":
            self.paragraph = len(self.tokens)
            return
        if tag := _tag_in(token):
            self.tags.add(tag)
        if token.kind in ("open", "close"):
            self.depth = max(0, self.depth + (1 if token.kind == "open" else -1))
        elif token.kind == "number":
            self.number = int(token.text)
        elif token.kind == "move":
            if not self.has_moves:
                self.first_move, self.first_number = len(self.tokens), self.number
            self.highest_number = max(self.highest_number, 0 if self.depth else self.number)
            self.has_result, self.is_scored, self.number = False, False, 0
        elif not self.depth and _gives_a_result(token):
            self.has_result, self.is_scored = True, self.is_scored or token.kind == "score"
        if token.kind in ("move", "score", "close") or (token.name and not self.has_moves):
            self.paragraph = None
        self.tokens.append(token)

    def starts_again_at(self, token: Token) -> bool:
        if token.kind == "move":
            if self.depth or token.text[:2].lower() not in _OPENING_SQUARES:
                return False
            if not self.has_moves:
                return self.is_scored and "result" in self.tags
            return self.has_result or (self.number == 1 and (self.highest_number > 1 or self.paragraph is not None))
        tag = _tag_in(token)
        if tag in grammar.RESULT_TAGS and tag not in self.tags:  # it may follow the moves
            return False
        if self.has_moves or (self.is_scored and self.is_a_game):
            return bool(tag) or token.kind == "title"
        return tag in self.tags and (tag in _OF_THE_START or (self.has_result and self.is_a_game))

    def continues(self, earlier: "_Part") -> bool:
        """Whether this is no game of its own: its move numbers run on, or it only adds tags below the moves."""
        runs_on = self.first_number > 1 and not self.tags & _OF_THE_START and not (earlier.has_result and self.tags)
        return runs_on or not self.is_a_game

    def take_in(self, rest: "_Part") -> None:
        """Adds a part that continues this game. What looks like a field between two moves is a comment."""
        for index, token in enumerate(rest.tokens):
            is_comment = token.kind == "field" and index < (rest.first_move or 0)
            self.tokens.append(Token("comment", str(token), token.line) if is_comment else token)
        self.has_result = rest.has_result


def _tag_in(token: Token) -> str:
    return "pairing" if token.kind == "title" and grammar.PAIRING.fullmatch(token.text) else token.key


def _gives_a_result(token: Token) -> bool:
    is_said = token.kind == "words" and (verdict_in(token.text) or grammar.SCORE.fullmatch(token.text))
    return token.kind == "score" or token.key in grammar.RESULT_TAGS or bool(is_said)


def _parts(tokens: Iterable[Token]) -> Iterator[_Part]:
    part = _Part()
    for token in tokens:
        if part.starts_again_at(token):
            # The next game takes the paragraph that it begins in, and its first move's number and player.
            cut = len(part.tokens) if part.paragraph is None else part.paragraph
            while token.kind == "move" and part.tokens[cut - 1].kind in ("number", "mover"):
                cut -= 1
            ended, part = part, _Part()
            for earlier in ended.tokens[cut:]:
                part.add(earlier)
            del ended.tokens[cut:]
            yield ended
        part.add(token)
    yield part
