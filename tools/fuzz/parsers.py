"""A parser gives a value that survives being written and read again, or a refusal that is fit to show."""

from random import Random

from chalicelib.features.study.routes import MOST_RECORD_BYTES
from chalicelib.games import GAMES as RULES
from chalicelib.rules import RulesError
from chalicelib.rules.court import DECK, Match
from chalicelib.rules.kings_court import Position, read_record, square_name, write_record

from .inputs import GAMES, any_position, damage, game, require, trying

LONGEST_TEXT = 20_000  # a hundred times what the API lets in, since UGI and Python callers have no limit
LONGEST_MESSAGE = 600

_SQUARES = tuple(map(square_name, range(64)))
_IN_RECORDS = (
    "1.",
    "2...",
    "1-0",
    "1/2-1/2",
    "c1xc3",
    "//",
    "http://",
    "Black:",
    '[Black "',
    '[FEN "',
    '"]',
    "8/",
    "word",
    "0-0",
    " ; ",
    "\nDate: ",
    "\nResult: ",
    "\nNo,Black,White\n",
    "White resigns",
)
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")


def require_fit_to_show(refusal: str) -> None:
    """The rules have an ambiguous move's refusal list every route, so that list may be of any length."""
    words = refusal.partition("the one you mean:")[0]
    require(refusal.isprintable() and 0 < len(words) <= LONGEST_MESSAGE, "a refusal is one short, printable line")


def _refused(error: RulesError) -> str:
    require_fit_to_show(str(error))
    return error.code


def move(rng: Random) -> str:
    start = any_position(rng)
    legal = start.legal_moves()
    path = rng.choice(legal).path if legal and rng.random() < 0.8 else rng.choices(range(64), k=rng.randint(2, 4))
    squares = [square_name(square) for square in (path if rng.random() < 0.7 else (path[0], path[-1]))]
    text = damage(rng, rng.choice(("-", "x", " ", "")).join(squares), _SQUARES, LONGEST_TEXT)
    with trying((start, text)):
        try:
            found = start.parse_move(text)
        except RulesError as error:
            return _refused(error)
        require(found in legal, "the move is legal")
        require(start.parse_move(str(found)) == found, "the move's notation means the move")
        return "read"


def pick(rng: Random) -> str:
    court, match = RULES["court"].rules, Match.deal(rng.randint(2, 4), rng)
    for _ in range(rng.randrange(4)):
        for seat in match.seats:
            match, _reveals = match.pick(seat, match.draft.legal_picks(seat)[-1])  # a Joker, if there is one
    legal = match.draft.legal_picks(0)
    text = damage(rng, rng.choice((*legal, *legal, "joker", rng.choice(DECK))), (*DECK, "joker", "T"), LONGEST_TEXT)
    with trying((match.draft, text)):
        try:
            found = court.read_move(match, 0, text)
        except RulesError as error:
            return _refused(error)
        match.pick(0, found)
        require(court.read_move(match, 0, found) == found, "the pick's notation means the pick")
        require(found in legal, "the pick is legal")
        return "read"


def position(rng: Random) -> str:
    text = damage(rng, str(any_position(rng)), ("b", "w", "8", "1", "/8", "bbbbbbbb", " 100", " 101"), LONGEST_TEXT)
    with trying(text):
        try:
            found = Position.parse(text)
        except RulesError as error:
            return _refused(error)
        require(not found.black & found.white and found.black | found.white < 1 << 64, "each disc has its own square")
        require(Position.parse(str(found)) == found, "the position's text means the position")
        require(bool(found.result()) != bool(found.legal_moves()), "it has either a result or a move")
        return "read"


def record(rng: Random) -> str:
    positions, moves = game(rng.randrange(GAMES))
    first = rng.choice((0, rng.randrange(len(moves))))
    last = min(first + rng.randint(1, 30), len(moves))
    name = damage(rng, "".join(rng.choices(_IN_RECORDS, k=3)), _IN_RECORDS, 40)
    sound = write_record(moves[first:last], start=positions[first], black=name, result=positions[last].result())
    text = sound if first or rng.random() < 0.6 else sound.partition("\n\n")[2]
    text = damage(rng, text, _IN_RECORDS, MOST_RECORD_BYTES // 4)
    source = text if rng.random() < 0.5 else text.encode(rng.choice(_ENCODINGS), errors="replace")
    with trying(source):
        try:
            found = read_record(source)
        except RulesError as error:
            require(source != sound, "a record that we wrote is read, whatever the names in it")
            require(error.code == "invalid_record", "every refusal is invalid_record")
            return _refused(error)
        require(source != sound or found.positions == tuple(positions[first : last + 1]), "our own is read whole")
        is_named = found.black == name or not name.isprintable()
        require(source != sound or is_named, "a record that we wrote is read with its names as they were")
        again = read_record(str(found))
        require((again.positions, again.moves) == (found.positions, found.moves), "its standard form is the same game")
        require(str(again) == str(found), "its standard form stays as it is")
        return "read"
