"""Variations and comments go in and out in PGN's way, and any game of several can be read."""

import pytest

from chalicelib.rules import InvalidRecordError
from chalicelib.rules.kings_court import list_games, read_record

from .test_reading import CLEAN, MOVES, POSITION

ANNOTATED = """\
{From Sunday}
1. c1xc3! {The usual start} 1... h3xf3 (1... g4-f4 2. b4-c4 (2. b6-c6?! $14)) ({Or} 1... b5-c5)
2. e1xe3xg3 (2. e1xe3xg3 g4-f4 {never played})
1-0
"""


def move_text(source):
    return str(read_record(source)).partition("\n\n")[2]


def test_the_standard_form_is_written_as_it_is_read():
    assert move_text(ANNOTATED) == ANNOTATED


@pytest.mark.parametrize(
    ("source", "written"),
    [
        ("c1c3 (b4c4 h3f3) h3f3", "1. c1xc3 (1. b4-c4 h3xf3) 1... h3xf3"),
        ("1) c1 x c3(b4 - c4){good}", "1. c1xc3 {good} (1. b4-c4)"),
        ("c1xc3 $1 h3xf3 (Better: 1... g4-f4)", "1. c1xc3! h3xf3 {Better: 1... g4-f4}"),
        ("c1xc3 {two\nlines} (too hasty) ; so it seemed", "1. c1xc3 {two lines too hasty so it seemed}"),
        ("c1xc3\nWe had lunch.\nh3xf3\nSent from my phone", "1. c1xc3 {We had lunch.} 1... h3xf3 {Sent from my phone}"),
        ('Notes,Black,White\n"Fast, both",c1xc3,h3xf3', "1. c1xc3 h3xf3 {Fast, both}"),
    ],
)
def test_other_forms_of_them_are_kept(source, written):
    assert move_text(source) == f"{written}\n*\n"


FIRST, SECOND = "1. c1xc3 h3xf3\n2. e1xe3xg3", "1. b4-c4 g4-f4"
TWO_GAMES = {
    "tags": f'[Game "Kings Court"][Black "Ada"]\n{FIRST} 1-0\n[Black "Cy"]\n[Game "Kings Court"]\n{SECOND} 0-1',
    "one line": f'[Black "Ada"] {FIRST} 1-0 [Game "Kings Court"] [Black "Cy"] {SECOND} 0-1'.replace("\n", " "),
    "words": f"Black: Ada\n{FIRST}\nWhite resigns\n\nGame two\nResult: 0-1\nBlack: Cy\n{SECOND}",
    "no numbers": "Black: Ada\nc1xc3 h3xf3 e1xe3xg3 1-0\nBlack: Cy\nb4-c4 g4-f4 0-1",
    "blocks of rows": "Black,Ada\nResult,1-0\nMove,Black,White\n1,c1xc3,h3xf3\n2,e1xe3xg3,\n,,\n"
    "Black,Cy\nResult,0-1\nMove,Black,White\n1,b4-c4,g4-f4",
    "a row each": "Black,White,Result,Moves\nAda,Bo,1-0,1. c1xc3 h3xf3 2. e1xe3xg3\nCy,Di,0-1,1. b4-c4 g4-f4",
}


@pytest.mark.parametrize("file", TWO_GAMES.values(), ids=TWO_GAMES)
def test_each_game_of_a_file_has_its_own_names_and_result(file):
    games = [read_record(file, game) for game in (1, 2)]
    assert [(game.black, str(game.result), len(game.moves)) for game in games] == [("Ada", "1-0", 3), ("Cy", "0-1", 2)]
    assert [(entry.black, str(entry.result)) for entry in list_games(file)] == [("Ada", "1-0"), ("Cy", "0-1")]
    assert read_record(file).warnings == ("This is the first of 2 games",)


def test_a_faulty_game_keeps_no_other_from_being_read():
    file = CLEAN.replace("h3xf3", "a1-b2") + CLEAN + f'[Position "{POSITION}"]\n1. c3xc5'
    with pytest.raises(InvalidRecordError, match=r"Game 1 of 3\. White's move 1, 'a1-b2'"):
        read_record(file)
    assert [str(move) for move in read_record(file, 2).moves] == MOVES
    assert str(read_record(file, 3).positions[0]) == POSITION
    with pytest.raises(InvalidRecordError, match="no game 4"):
        read_record(file, 4)
