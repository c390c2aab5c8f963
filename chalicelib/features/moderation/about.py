"""The operator's text for the About page. It is stored, since all of a Lambda function's settings must fit in 4 KB."""

from __future__ import annotations

from ...context import Context
from ...store import Item, Key, Put
from .log import Operator

ABOUT = Key("SITE", "ABOUT")


def read_about(ctx: Context) -> str:
    [item] = ctx.store.get([ABOUT])
    return str(item.data["text"]) if item else ""


def write_about(ctx: Context, operator: Operator, text: str) -> None:
    if text != read_about(ctx):
        ctx.store.write([Put(Item(ABOUT, {"text": text})), operator.did(ctx, "edit_about")])
