"""The site's kernel and referee in a page of their own, since the built site lets no script call them."""

from __future__ import annotations

import subprocess
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page, Route

FRONTEND = Path(__file__).resolve().parents[2] / "frontend"
BUILD = ("node", "node_modules/vite/bin/vite.js", "build", "--config=build/harness.config.ts", "--logLevel=error")
LOAD = """async () => {
    Object.assign(window, await import("/harness.js"));
    await askMoves("8/8/5w2/8/8/2b5/8/8 b 0");  // which loads the referee's own kernel
    window.fetch = () => Promise.reject(new TypeError("There is no server"));
}"""


def open_harness(browser: Browser) -> Page:
    """A page with the globals `kernel` and `askMoves`. It has no server, so every answer is the kernel's."""
    with tempfile.TemporaryDirectory() as scratch:
        # Vite refuses two builds at once. These have a folder each, and tests run them side by side.
        subprocess.run([*BUILD, f"--outDir={scratch}", "--bypass-lock"], cwd=FRONTEND, check=True)
        Path(scratch, "index.html").touch()

        def serve(route: Route) -> None:
            file = Path(scratch, urlsplit(route.request.url).path.lstrip("/"))
            if file.is_file():
                route.fulfill(path=file)
            else:
                route.abort()

        page = browser.new_page()
        page.route("**/*", serve)
        page.goto("http://127.0.0.1/index.html")
        page.evaluate(LOAD)
    return page
