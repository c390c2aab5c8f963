"""The import format of the PGN standard, by its sections, and text that is kept though it is not understood."""

import datetime
from contextlib import suppress

import pytest

from chalicelib.rules import InvalidRecordError
from chalicelib.rules.kings_court import list_games, read_record

from .test_variations import move_text

IMPORT_FORMAT = {
    "5: a semicolon's comment may begin with a move": ("c1xc3 ; b4-c4 is safer\n", "1. c1xc3 {b4-c4 is safer}"),
    "5: or touch the move": ("c1xc3; b4-c4 is safer\n", "1. c1xc3 {b4-c4 is safer}"),
    "5: or hold nothing but legal moves": ("c1xc3 ; 1... g4-f4 2. b4-c4\n", "1. c1xc3 {1... g4-f4 2. b4-c4}"),
    "5: or hold a second semicolon": ("c1xc3 ; g4-f4; or not\n", "1. c1xc3 {g4-f4; or not}"),
    "5: or fill its line": (";b4-c4\n;Black: Cy\nc1xc3", "{b4-c4 Black: Cy}\n1. c1xc3"),
    "5: a brace or tag in it means nothing": ('c1xc3 ; { [Black "x"]\n', '1. c1xc3 {( [Black "x"]}'),
    "5: braces do not nest": ("c1xc3 {a ; b { c}", "1. c1xc3 {a ; b ( c}"),
    "6: a percent sign escapes its line": ("%b4-c4 {\nc1xc3", "{b4-c4 (}\n1. c1xc3"),
    "7: tokens end themselves": ("1.c1xc3$1$14(1.b4-c4)1...h3xf3*", "1. c1xc3! $14 (1. b4-c4) 1... h3xf3"),
    "8.2.2.1: a number has any periods": ("1 c1xc3 1 .... h3xf3 2 . b4-c4", "1. c1xc3 h3xf3\n2. b4-c4"),
    "8.2.2.1: numbers may be superfluous": ("1. 1. c1xc3 1. h3xf3 2.", "1. c1xc3 h3xf3"),
}


@pytest.mark.parametrize(("source", "written"), IMPORT_FORMAT.values(), ids=IMPORT_FORMAT)
def test_movetext_in_the_import_format(source, written):
    assert move_text(source) == f"{written}\n*\n"


def test_tags_come_in_any_order_and_layout_and_unknown_ones_are_written_again():
    record = read_record('[White"Bo"][ Time_Control "3+2" ]\n[\nBlack\n"A\\"da"\n]\nEvent: Club night\n1. c1xc3 *')
    assert (record.black, record.white) == ('A"da', "Bo")
    assert record.tags == (("Time_Control", "3+2"), ("Event", "Club night"))
    assert read_record(str(record)) == record


@pytest.mark.parametrize(
    "date", ["2027.01.03", "2027-1-3", "20270103", "3 Jan 2027", "3rd January 2027", "January 3, 2027"]
)
def test_a_date_that_leaves_no_doubt_is_read(date):
    record = read_record(f"Date: {date}\n1. c1xc3")
    assert (record.date, record.warnings) == (datetime.date(2027, 1, 3), ())


@pytest.mark.parametrize("date", ["01/02/2027", "2027.??.??", "2027.02.30", "202712", "Sunday"])
def test_any_other_date_is_kept_and_warned_of(date):
    record = read_record(f'[Date "{date}"]\n1. c1xc3')
    assert (record.date, record.comment) == (None, f"Date: {date}")
    assert date in record.warnings[0]


@pytest.mark.parametrize("source", ["1. c1xc3 0-0", '[Result "0-0"]\n1. c1xc3'])
def test_a_game_in_which_neither_player_scored_is_no_draw(source):
    record = read_record(source)
    assert (len(record.moves), record.result) == (1, None)
    assert "0-0" in record.comment
    assert "neither player scored" in record.warnings[0]


KEPT = ["±", "+-", "-+", "=", "∞", "👍", "0:12", "25.12.2026", "https://court.example/t/a1b2", "!!!", ":)"]
PLACES = ["{}\n1. c1xc3 h3xf3", "1. c1xc3 {} h3xf3", "1. c1xc3\n{}\nh3xf3", "1. c1xc3 h3xf3 {}", "c1xc3 h3xf3 1-0\n{}"]


@pytest.mark.parametrize("text", KEPT)
def test_signs_figures_and_links_are_kept_wherever_they_stand(text):
    for place in PLACES:
        record = read_record(place.format(text))
        assert (len(record.moves), f"{{{text}}}" in str(record)) == (2, True), place


@pytest.mark.parametrize(
    ("source", "moves", "warning"),
    [
        ("1. c1xc3 ; h3xf3", 1, "is not played"),
        ("1. c1xc3 [h3xf3]", 1, "is not played"),
        ("c1xc3 h3xf3\n\nCy, Di\nb4-c4 g4-f4", 4, "read as the same game"),
        ("c1xc3 h3xf3\nBetter: b4-c4", 3, "its move is played"),
    ],
)
def test_a_doubt_whether_a_move_belongs_to_the_game_is_warned_of(source, moves, warning):
    record = read_record(source)
    assert len(record.moves) == moves
    assert warning in record.warnings[0]


TYPED = [
    '[Black "Ada"]\n[Result "1-0"]\n\n1. c1xc3! {usual} h3xf3 (1... g4-f4)\n2. b4-c4 ; slow\n1-0\n',
    "Black: Ada  White: Bo\nDate: 3 Jan 2027\nResult: 1-0\nAda: c1xc3\nBo: h3xf3\nWhite resigns\n",
    "Winner: Black\nTermination: timeout\nNo,Black,White,Notes\n1,c1xc3,h3xf3,fine\n2,b4-c4,,\n",
    "Black,White,Result,Moves\nAda,Bo,1-0,c1xc3 h3xf3\nCy,Di,0-1,\n",
]


@pytest.mark.parametrize("text", TYPED)
@pytest.mark.parametrize("extra", ["zebra", " zebra ", "\nzebra\n", " (zebra) ", ",zebra", " zebra: "])
def test_a_word_typed_anywhere_is_kept_or_refused(text, extra):
    for index in range(len(text) + 1):
        source = text[:index] + extra + text[index:]
        with suppress(InvalidRecordError):
            games = [str(read_record(source, number + 1)) for number in range(len(list_games(source)))]
            assert "zebra" in "".join(games), source
