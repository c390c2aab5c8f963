"""The pages of docs/programmers/ are run as written, and must print what they show. `…` there stands for any text."""

import re
import shlex
import sys

import pytest

from chalicelib.errors import STATUSES
from tests.local.client import KINGSCOURT, ROOT

from .conftest import running

PAGES = {path.name: path.read_text() for path in sorted((ROOT / "docs/programmers").glob("*.md"))}
STEP = re.compile(r"```sh\n(.*?)```\n(?:\n```text\n(.*?)```)?", re.DOTALL)
END_OF_STEP = "-- end of step --"


@pytest.mark.parametrize("page", [name for name, text in PAGES.items() if "```sh" in text])
def test_a_pages_commands_print_what_it_shows(url, page):
    steps = STEP.findall(PAGES[page])
    script = "".join(f"{commands}echo '{END_OF_STEP}'\n" for commands, _ in steps)
    for written, here in {
        "http://127.0.0.1:8000": url,
        "python3": shlex.quote(sys.executable),
        "./run": shlex.join(KINGSCOURT),
    }.items():
        script = script.replace(written, here)
    assert not re.search(r":8000\b", script)
    with running(["bash", "-euo", "pipefail", "-c", script]) as shell:
        printed = shell.communicate(timeout=90)[0]
    assert shell.returncode == 0, printed
    for (commands, shown), output in zip(steps, printed.split(f"{END_OF_STEP}\n")[:-1], strict=True):
        pattern = ".*".join(map(re.escape, shown.split("…")))
        assert not shown or re.fullmatch(pattern, output, re.DOTALL), f"{commands}printed\n{output}"


def test_the_guide_gives_every_code_under_its_status():
    rows = re.findall(r"^\| (\d[\d, ]+) \| (.*?) \|", PAGES["api.md"], re.MULTILINE)
    listed = {code: statuses for statuses, codes in rows for code in re.findall(r"`(\w+)`", codes)}
    assert set(listed) == set(STATUSES)
    assert all(str(status) in listed[code] for code, status in STATUSES.items())
