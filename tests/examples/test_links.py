"""Every Markdown file's relative links and anchors resolve, and every path of the repository that it names exists."""

import re

import pytest

from tests.local.client import ROOT

PAGES = sorted(path.relative_to(ROOT).as_posix() for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
TOP_FOLDERS = {path.name for path in ROOT.iterdir() if path.is_dir()}
IGNORED = [f"/{line.strip('/')}/" for line in (ROOT / ".gitignore").read_text().split()]


def prose(path):
    return re.sub(r"^ *```.*?^ *```", "", path.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(path):
    """The anchors that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link, page):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


def is_build_output(path):
    return any(ignored in f"/{path}/" for ignored in IGNORED)


@pytest.mark.parametrize("page", PAGES)
def test_links_resolve(page):
    links = re.findall(r"\]\((?!\w+:)([^)\s]+)", prose(ROOT / page))
    assert [link for link in links if not resolves(link, ROOT / page)] == []


@pytest.mark.parametrize("page", PAGES)
def test_named_paths_exist(page):
    """A path counts if it starts in a top folder and has no placeholder, such as NAME."""
    words = [word for code in re.findall(r"`([^`]+)`", prose(ROOT / page)) for word in code.split()]
    paths = [word for word in words if re.fullmatch(r"[\w.*-]+/[a-z\d_.*/-]*(\w+\.(md|txt))?", word)]
    missing = [path for path in paths if path.partition("/")[0] in TOP_FOLDERS and not any(ROOT.glob(path))]
    assert [path for path in missing if not is_build_output(path)] == []
