"""docs/programmers/api.md is run as it is written, and must print what it shows. `…` there stands for any text."""

import re
import shlex
import sys

from chalicelib.errors import STATUSES
from tests.local.client import KINGSCOURT, ROOT

from .conftest import running

GUIDE = (ROOT / "docs/programmers/api.md").read_text()
STEPS = re.findall(r"```sh\n(.*?)```\n(?:\n```text\n(.*?)```)?", GUIDE, re.DOTALL)
END_OF_STEP = "-- end of step --"


def test_the_guides_commands_print_what_it_shows(url):
    script = "".join(f"{commands}echo '{END_OF_STEP}'\n" for commands, _ in STEPS)
    for written, here in {
        "http://127.0.0.1:8000": url,
        "python3": shlex.quote(sys.executable),
        "./run": shlex.join(KINGSCOURT),
    }.items():
        assert written in script
        script = script.replace(written, here)
    with running(["bash", "-euo", "pipefail", "-c", script]) as shell:
        printed = shell.communicate(timeout=90)[0]
    assert shell.returncode == 0, printed
    for (commands, shown), output in zip(STEPS, printed.split(f"{END_OF_STEP}\n")[:-1], strict=True):
        pattern = ".*".join(map(re.escape, shown.split("…")))
        assert not shown or re.fullmatch(pattern, output, re.DOTALL), f"{commands}printed\n{output}"


def test_the_guide_gives_every_code_under_its_status():
    rows = re.findall(r"^\| (\d[\d, ]+) \| (.*?) \|", GUIDE, re.MULTILINE)
    listed = {code: statuses for statuses, codes in rows for code in re.findall(r"`(\w+)`", codes)}
    assert set(listed) == set(STATUSES)
    assert all(str(status) in listed[code] for code, status in STATUSES.items())


def test_the_guides_links_lead_somewhere():
    targets = re.findall(r"\]\((?!https:)([^)#]+)", GUIDE)
    assert targets
    assert [target for target in targets if not (ROOT / "docs" / target).exists()] == []
