"""What Python alone does not bring: the compiled kernel, Node and the browsers."""

import os
import shlex
import shutil
import sys

from . import system
from .environment import PYTHON, ROOT, SetupError, Stamp, activated, install_group, output_of, say, step

BUILD_KERNEL = (PYTHON, "chalicelib/engine/build.py")
OLDEST_NODE = 18
BROWSERS = ("chromium", "chromium-browser", "google-chrome")  # as the browser tests look for them
HOW_TO_GET_CHROMIUM = """the browser tests need Chromium, and none could be found or downloaded. Do one of these:
    Debian:    sudo apt-get install chromium
    Fedora:    sudo dnf install chromium
    anywhere:  .venv/bin/playwright install --with-deps chromium
    or name a Chrome or Chromium that you have: KINGSCOURT_CHROMIUM=/path/to/chrome ./run test"""


def build_kernel() -> None:
    """Compile the engine's kernel if it is stale. Where that cannot be done, the Python search plays."""
    # With a working compiler the fault is in the source, and a second compiler would not mend it.
    if not (step(BUILD_KERNEL) or (not _has_compiler() and _install_compiler() and step(BUILD_KERNEL))):
        say("the engine's kernel could not be compiled, so the much weaker Python search will play")


def install_site_tools() -> str:
    """Install the site's linter, type checker and generator of types, and return the path of the npm that runs them."""
    if not _has_node():
        install_group("node")
    npm = _which("npm")
    if npm is None:
        raise SetupError(f"the site's checks need Node {OLDEST_NODE} or newer, with npm: https://nodejs.org/")
    stamp = Stamp(ROOT / "node_modules/run.stamp", sys.platform, (ROOT / "package-lock.json").read_bytes())
    if not stamp.is_fresh():
        say("installing the site's tools")
        if not step([npm, "ci", "--no-audit", "--no-fund"]):
            raise SetupError("could not install the site's tools; npm's reason is above.")
        stamp.save()
    return npm


def install_test_programs() -> None:
    """Get the browsers and the other programs that tests run. A test that lacks its program fails, and the rest run."""
    named_chromium = os.environ.get("KINGSCOURT_CHROMIUM")
    system.install_missing({**system.FOR_TESTS, **({} if named_chromium else system.CHROMIUM)})
    if named_chromium or any(map(shutil.which, BROWSERS)):
        return
    say("there is no Chromium on PATH, so the browser tests will use Playwright's")
    if not step([PYTHON, "-m", "playwright", "install", "chromium"]):
        say(HOW_TO_GET_CHROMIUM)


def _has_compiler() -> bool:
    """Being on PATH is not enough: macOS has a `cc` that only offers to install one, and headers may be missing."""
    compiler = shlex.split(os.environ.get("CC", "")) or ["cc"]
    return output_of([*compiler, "-std=c11", "-fsyntax-only", "-include", "stdlib.h", "-xc", os.devnull]) is not None


def _install_compiler() -> bool:
    say("getting a C compiler from PyPI (ziglang, about 400 MB installed)")
    try:
        install_group("compiler")
    except SetupError as error:
        say(str(error))
        return False
    return True


def _has_node() -> bool:
    node = _which("node")
    version = output_of([node, "--version"]) if node and _which("npm") else None
    return version is not None and int(version.lstrip("v").partition(".")[0]) >= OLDEST_NODE


def _which(program: str) -> str | None:
    return shutil.which(program, path=activated()["PATH"])
