"""Tags as people type them: "Black: Ada  White: Bo", "Result,0-1" or "Ada (Black) v Bo (White)"."""

import re

from . import grammar
from .text import Token, has_words, unquoted, verdict_in


def fields_in(text: str, line: int) -> list[Token]:
    """The fields in a line with no moves, after any words ahead of them. Empty if the line has no field."""
    if len(text) > grammar.LONGEST_HEADER_LINE:
        return []
    labels = list(grammar.FIELD.finditer(text))
    if labels and not re.search(r"\w $", text[: labels[0].start()]):  # as in "Good for White: more discs"
        lead = text[: labels[0].start()]
        ends = [*(label.start() for label in labels[1:]), len(text)]
        fields = [_field(label, text[label.end() : end], line) for label, end in zip(labels, ends, strict=True)]
    else:
        lead, _, players = text.rpartition(":")
        found = [player_with_side(part.strip(" .*#"), line) for part in grammar.AGAINST.split(players)]
        fields = [player for player in found if player] if all(found) else []
    return [Token("words", lead, line), *fields] if fields and has_words(lead) else fields


def _field(label: re.Match[str], value: str, line: int) -> Token:
    is_emphasised = "*" in label.string[: label.end()]  # by Markdown
    value = re.sub(r"(?i) (vs?\.?|and)$", "", value.strip(" \t:=,;|/-" + "*" * is_emphasised))
    if label.string[: label.start()].count('"') % 2 > label[0].count('"'):  # the quotes of CSV are round the label too
        value = value.rstrip('"')
    return field(label["label"] or label["cell"], unquoted(re.sub(r'[\t,;|]"$', "", value)), line)


def field(name: str, value: str, line: int) -> Token:
    """A field, unless it is a side's last word: "White: resigns"."""
    said = verdict_in(value) if name.lower() in ("black", "white") and value.islower() else None
    if said and not said["who"]:
        return Token("words", f"{name} {value}", line)
    return Token("field", value, line, name.title())


def player_with_side(text: str, line: int) -> Token | None:
    found = grammar.PLAYER_WITH_SIDE.fullmatch(text)
    if not found or grammar.OF_A_RESULT.search(text):
        return None
    return field(found["side"] or found["first"], found["name"] or found["second"], line)
