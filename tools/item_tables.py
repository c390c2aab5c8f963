"""The tables of stored items in the docs, made from the declarations of their kinds."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from chalicelib.kinds import AccountField, Action, DerivedFrom, Eraser, ItemKind, Merge, PartOf, all_kinds

_GENERATED = re.compile(r"(?<=<!-- \./run generate writes from here -->\n).*(?=<!-- to here -->)", re.DOTALL)


def with_item_tables(page: Path) -> bytes:
    """The page, with the tables between its two markers written anew."""
    before, after = _GENERATED.split(page.read_text(encoding="utf-8"))
    kinds = sorted(all_kinds(), key=lambda kind: (kind.partition, kind.sort))
    items = _table(
        ("`pk`, `sk`", "Holds", "Repair", "Declared in"),
        ((_key(kind), kind.holds, _words(kind.repair), all_kinds()[kind].split(".")[-2]) for kind in kinds),
    )
    personal = _table(
        ("A player's item", "Their export", "Their deletion", "A guest's sign-in to an account"),
        (
            (_key(kind), *map(_words, (rules.export, rules.deletion, rules.sign_in)))
            for kind in kinds
            if (rules := kind.personal)
        ),
    )
    return f"{before}\n{items}\n{personal}\n{after}".encode()


def _key(kind: ItemKind) -> str:
    return f"`{kind.partition}`, `{kind.sort}`"


def _table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in (heading, ["---"] * len(heading), *rows))


def _words(rule: Action | AccountField | Eraser | Merge | PartOf | DerivedFrom | str) -> str:
    match rule:
        case Action():
            return rule.value
        case AccountField():
            return f"As `account.{rule.name}`"
        case Eraser():
            return rule.does
        case Merge():
            return "Merged into the account's"
        case PartOf():
            return f"Removed if its {rule.source.sort.lower()} is missing"
        case DerivedFrom():
            return f"Derived again from its {rule.source.sort.lower()}"
    return rule
