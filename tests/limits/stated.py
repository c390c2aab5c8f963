"""The limits as docs/operators/limits.md states them, so that the tests hold the code to the page."""

import re
from dataclasses import replace
from pathlib import Path

from tests.harness import Api

HERE = "127.0.0.1"  # where the harness calls from
PAGE = (Path(__file__).parents[2] / "docs/operators/limits.md").read_text()


def rows(heading):
    """The cells of the first table under a heading. A row whose first cell is empty has that of the row above."""
    table = re.search(rf"^## {heading}\n.*?^\|-.*?\n(.*?)\n\n", PAGE, re.MULTILINE | re.DOTALL)[1]
    found = []
    for line in table.splitlines():
        what, *rest = (cell.strip() for cell in line.split("|")[1:-1])
        found.append((what or found[-1][0], *rest))
    return found


def numbers(cell):
    return [int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*\d|\d", cell)]


def with_settings(services, **changes):
    """Another instance, over the same store."""
    return Api(replace(services, settings=services.settings.model_copy(update=changes)))
