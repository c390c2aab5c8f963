import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chalicelib.llm.adapter import ModelReply
from chalicelib.llm.answer import LONGEST_COMMENT, UnreadableAnswerError, read_answer


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        ('{"move": "c1xc3"}', None),
        ('{"move": "c1xc3", "comment": null}', None),
        ('{"move": " c1xc3 ", "comment": "  "}', None),
        ('{"comment": 7, "move": "c1xc3", "more": {"move": "a1-a2"}}', None),
        ('```json\n{\n  "move": "c1xc3",\n  "comment": "A {brace}."\n}\n```', "A {brace}."),
        ('I weighed {"move": "b4-c4"}, but: {"move": "c1xc3", "comment": "Better."} Good luck!', "Better."),
        ('{"move": "c1xc3", "comment": "Two\nlines\\u202e\\u001b\\ud800"}', "Two lines"),
    ],
)
def test_the_last_object_with_a_move_is_the_answer(text, comment):
    assert read_answer(ModelReply(text=text)) == ("c1xc3", comment)


@pytest.mark.parametrize(
    "text",
    ["", " \n", "c1xc3", '{"move": "c1', '{"move": null}', '{"move": ["c1xc3"]}', '{"comment": "Hm."}', '{"a":' * 5000],
    ids=lambda text: text[:20],
)
def test_no_move_is_guessed_from_anything_else(text):
    with pytest.raises(UnreadableAnswerError):
        read_answer(ModelReply(text=text))


def test_a_truncated_reply_is_not_read_since_its_move_may_be_a_first_thought():
    with pytest.raises(UnreadableAnswerError, match="ran out"):
        read_answer(ModelReply(text='Maybe {"move": "c1xc3"}, or rather', truncated=True))


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(), max_size=30), st.integers(0, 20))
def test_any_comment_becomes_one_short_line_that_can_be_stored(piece, times):
    comment = read_answer(ModelReply(text=json.dumps({"move": "QH", "comment": piece * times}))).comment or "."
    assert len(comment) <= LONGEST_COMMENT
    assert comment.encode().decode().splitlines() == [comment]
