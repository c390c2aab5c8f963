"""docs/operators/settings.md has one table of all the settings."""

import re
from pathlib import Path

from chalicelib.settings import PREFIX, Settings

PAGE = Path(__file__).parents[2] / "docs/operators/settings.md"


def test_the_table_lists_every_setting_and_nothing_else():
    first_cells = re.findall(r"^\| (`.*?) \|", PAGE.read_text(), re.MULTILINE)
    listed = re.findall(r"`(\w+)`", " ".join(first_cells))
    assert sorted(listed) == sorted(PREFIX + name.upper() for name in Settings.model_fields)
