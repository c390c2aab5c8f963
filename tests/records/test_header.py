"""A name or a result that is written plainly is read. One that cannot be is kept as a comment, with a warning."""

import pytest

from chalicelib.rules.kings_court import read_record

from .test_reading import CLEAN

MOVES = "1. c1xc3 h3xf3\n2. e1xe3xg3"

NAMED = [
    "Black: Ada  White: Bo\n{}",
    "White: Bo, Black: Ada\n{}",
    "Event: Club night; Black = Ada; White = Bo; Date: 2026-01-02\n{}",
    "**Black:** Ada | **White:** Bo\n{}",
    "**Black:** Ada\n**White:** Bo\n{}",
    "- **Black: Ada**\n- *White:* Bo\n{}",
    "Black: Ada vs White: Bo\n{}",
    "[Black Ada] [White Bo]\n{}",
    "Black player: Ada\nWhite player: Bo\n{}",
    "Black - Ada\nWhite – Bo\n{}",
    "Black,Ada\nWhite,Bo\n{}",
    "Black\tAda\t\nWhite\tBo\t\n{}",
    '"Black";"Ada";;\n"White";"Bo";;\n{}',
    "Black:,Ada,\nWhite:,Bo,\n{}",
    "| Black | Ada |\n| White | Bo |\n{}",
    "Black,Ada,White,Bo\n{}",
    "Black,White\nAda,Bo\n{}",
    "Ada (Black) vs Bo (White)\n{}",
    "Sunday: Bo plays White, Ada plays Black\n{}",
    "{}\n\nBlack,Ada\nWhite,Bo",
    "Move,Black (Ada),White (Bo)\n1,c1xc3,h3xf3\n2,e1xe3xg3,",
    "No,Player,Move\n1,Ada,c1xc3\n2,Bo,h3xf3\n3,Ada,e1xe3xg3",
    "Move,Player\nc1xc3,Ada\nh3xf3,Bo\ne1xe3xg3,ADA.",
    "Ada: c1xc3\nBo: h3xf3\nAda: e1xe3xg3",
    "Black,White,Moves\nAda,Bo,c1xc3 h3xf3 e1xe3xg3",
]


@pytest.mark.parametrize("form", NAMED)
def test_names_are_read_however_they_are_laid_out(form):
    record = read_record(form.format(MOVES))
    assert (record.black, record.white, len(record.moves), record.warnings) == ("Ada", "Bo", 3, ())


@pytest.mark.parametrize(
    ("header", "black"),
    [
        ("Black: Jack White", "Jack White"),
        ("Black: *Ada*", "*Ada*"),
        ('Black,"Lovelace, Ada"', "Lovelace, Ada"),
        ('[Black "Ada White: Bo"]', "Ada White: Bo"),
        ("Move,Black,White,Notes", "?"),
        ("Black, of course", "?"),
    ],
)
def test_a_name_is_neither_cut_nor_made_up(header, black):
    record = read_record(f"{header}\n{MOVES}")
    assert (record.black, record.white) == (black, "?")


RESULTS = {
    "{} White resigns": "1-0 resignation",
    "{}\nWhite resigns.": "1-0 resignation",
    "{} resigns": "1-0 resignation",
    "{} (Black resigned)": "0-1 resignation",
    "{} and Black wins": "1-0 unknown",
    "{}\nBlack wins": "1-0 unknown",
    "{}\nBo won on time": "0-1 timeout",
    "{}\nAda won 1-0": "1-0 unknown",
    "{} 1-0, White resigned": "1-0 resignation",
    "{}\nWhite: resigns": "1-0 resignation",
    "{}\nDraw agreed": "1/2-1/2 agreement",
    "{}\nThe game was drawn.": "1/2-1/2 unknown",
    "Result: draw\n{}": "1/2-1/2 unknown",
    "Result: White won in 10 moves\n{}": "0-1 unknown",
    '[Result "Black"]\n{}': "1-0 unknown",
    "Winner: Bo\n{}": "0-1 unknown",
    "Result,0-1\n{}": "0-1 unknown",
    "{}\nResult,0-1": "0-1 unknown",
    "Result\t½-½\n{}": "1/2-1/2 unknown",
    "0-1\n{}": "0-1 unknown",
    "Termination: White resigns\n{}": "1-0 white resigns",
    "Move,Black,White,Notes\n1,c1xc3,h3xf3,\n2,e1xe3xg3,resigns,": "1-0 resignation",
    "Move,Black,White,Notes\n1,c1xc3,h3xf3,\n2,e1xe3xg3,,Bo resigned": "1-0 resignation",
}


@pytest.mark.parametrize(("form", "expected"), RESULTS.items())
def test_a_result_is_read_in_words_and_in_rows(form, expected):
    record = read_record("Black: Ada\nWhite: Bo\n" + form.format(MOVES))
    assert (f"{record.result} {record.result.reason}", record.white, record.warnings) == (expected, "Bo", ())
    assert len(record.moves) == 3


@pytest.mark.parametrize(
    ("source", "result", "words"),
    [
        (f"Result: adjourned\n{MOVES}", "None", "Result: adjourned"),
        (f"{MOVES}\nCy wins", "None", "Cy wins"),
        (f"{MOVES}\nBlack wins a disc", "None", "Black wins a disc"),
        (f"{MOVES}\nDraw offered", "None", "Draw offered"),
        (f"{MOVES}\nBlack wins\nWhite wins", "None", "White wins"),
        (f"{MOVES} 1-0 White wins", "1-0", "White wins"),
        (f"{CLEAN}Black resigns", "1-0", "Black resigns"),
        (f"Ada v Bo\n{MOVES}", "None", "Ada v Bo"),
        (f"Ada Lovelace – Bo\n{MOVES}", "None", "Ada Lovelace - Bo"),
        ("No,Ada,Bo\n1,c1xc3,h3xf3", "None", "No,Ada,Bo"),
        ("| Move | Ada | Bo |\n| 1 | c1xc3 | h3xf3 |", "None", "Move | Ada | Bo"),
        (f"Black: Ada\nBlack: Cy\n{MOVES}", "None", "Black: Cy"),
    ],
)
def test_words_that_cannot_stand_are_kept_and_warned_of(source, result, words):
    record = read_record(source)
    assert str(record.result) == result
    assert any(words in warning for warning in record.warnings)
    assert words in record.comment + record.tree[-1].comment


def test_a_date_in_bold_is_read():
    assert str(read_record(f"**Date:** 2026-01-02\n{MOVES}").date) == "2026-01-02"


def test_words_amid_the_moves_are_a_comment_and_no_result():
    record = read_record("1. c1xc3 h3xf3\nBlack wins\n2. e1xe3xg3")
    assert (record.result, record.tree[1].comment, record.warnings) == (None, "Black wins", ())
