"""A file of several games reads back game for game, whether we exported it or a person typed it."""

import datetime
from random import Random

import pytest

from chalicelib.rules import InvalidRecordError
from chalicelib.rules.kings_court import BLACK, START, WHITE, Result, list_games, read_record, write_record
from chalicelib.rules.tags import write_tags

HOSTILE = [
    *('"', "\\", "]", "[", "{", "}", ";", "; ", "%", "(", ")", ",", "|", "*", "?", " ", "\u00a0", "\u202e", "\ufeff"),
    *("1-0", "0-0", "1. c1xc3 ", '"][Game "Court', "Black: ", "White resigns", "Move,Black,White", " v ", str(START)),
    *("Zoë", "×", "李雷", "שלום", "🙂", "\ue391\U00014647", "ｆｕｌｌ"),
]
RESULTS = [None, Result(BLACK, "resignation"), Result(WHITE, "timeout"), Result(None, "agreement")]


def hostile_name(rng):
    return "".join(rng.choices(HOSTILE, k=rng.randint(1, 4)))


def any_game(rng):
    """Half have no moves, and some start from a later position."""
    positions, moves = [START], []
    for _ in range(rng.randint(1, 12)):
        moves.append(rng.choice(positions[-1].legal_moves()))
        positions.append(positions[-1].play(moves[-1]))
    first = rng.choice([0, 0, rng.randrange(len(moves))])
    return tuple(rng.choice([[], moves[first:]])), {
        "start": positions[first],
        "black": hostile_name(rng),
        "white": hostile_name(rng),
        "date": rng.choice([None, datetime.date(2027, 1, rng.randint(1, 31))]),
        "result": rng.choice(RESULTS),
    }


@pytest.mark.parametrize("seed", range(40))
def test_any_exported_games_read_back_game_for_game(seed):
    rng = Random(seed)
    games = [any_game(rng) for _ in range(rng.randint(1, 6))]
    events = [rng.choice([{}, {"Event": hostile_name(rng), "Round": "1"}]) for _ in games]
    records = [
        "\n".join([*write_tags(event), write_record(moves, **header)])
        for event, (moves, header) in zip(events, games, strict=True)
    ]
    file = rng.choice(["", "\n"]).join(records).encode(rng.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16"]))
    for number, (entry, event, (moves, header)) in enumerate(zip(list_games(file), events, games, strict=True), 1):
        read = read_record(file, number)
        expected = [header[name] for name in ("black", "white", "date", "result")]
        assert [entry.black, entry.white, entry.date, entry.result] == expected
        assert [read.black, read.white, read.date, read.result] == expected
        assert (read.positions[0], read.moves, dict(read.tags)) == (header["start"], moves, event)
        assert (read.comment, read.warnings) == ("", ())


@pytest.mark.parametrize(
    "header",
    ["Black: {}\nWhite: {}\n", "{} (Black) v {} (White)\n", "{} v {}\n", "Black,{}\nWhite,{}\n", "Game 2: "],
)
@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_a_header_starts_the_next_game_though_no_move_is_numbered(header, between):
    file = f"{header.format('Ada', 'Bo')}c1xc3 h3xf3{between}{header.format('Cy', 'Di')}b4-c4"
    assert [len(read_record(file, number).moves) for number in (1, 2)] == [2, 1]


@pytest.mark.parametrize("result", ["0-1", "Result: 0-1", "White wins by forfeit"])
def test_a_typed_forfeit_keeps_its_result_to_itself(result):
    file = f"Black: Ada\nWhite: Bo\n{result}\n\nBlack: Cy\nWhite: Di\n1. c1xc3"
    assert [(entry.black, str(entry.result)) for entry in list_games(file)] == [("Ada", "0-1"), ("Cy", "None")]


def test_a_row_with_no_moves_is_a_game():
    file = "White,Black,Result,Moves\nBo,Ada,0-1,\nFlo,Ed,,\nDi,Cy,*,c1xc3"
    games = [(entry.black, str(entry.result)) for entry in list_games(file)]
    assert games == [("Ada", "0-1"), ("Ed", "None"), ("Cy", "None")]


def test_a_field_between_numbers_that_run_on_is_a_comment():
    record = read_record("1. c1xc3 h3xf3\nBlack: threatens the court\n2. b4-c4")
    assert (record.black, len(record.moves), record.tree[1].comment) == ("?", 3, "Black: threatens the court")


def test_other_players_cannot_make_the_moves_of_a_game():
    with pytest.raises(InvalidRecordError, match="'b4-c4' on line 3: It is given to 'Cy', but it is 'Ada' to move"):
        read_record("Ada: c1xc3\nBo: h3xf3\nCy: b4-c4\nDi: g4-f4")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_file_of_a_few_words_is_read_in_its_own_encoding(encoding):
    rng, words = Random(1), ["{très}", "{“ok”}", "{ÀÉÎ €}", "±", "{é … é}"]
    for _ in range(100):
        text = " ".join([rng.choice(["c1×c3", "1. b4–c4"]), *rng.choices(words, k=rng.randint(0, 3)), "½–½"])
        assert read_record(text.encode(encoding)) == read_record(text)


@pytest.mark.parametrize("between", [" and ", " & ", "/", " / "])
def test_two_names_on_a_line_head_a_game(between):
    text = f"Ada{between}Bo\nc1xc3 h3xf3\n\nCy Lee{between}Di\nb4-c4 g4-f4"
    assert [len(read_record(text, game).moves) for game in (1, 2)] == [2, 2]
