"""Real Chromium against one real server. Any console error or uncaught exception fails the test."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from uuid import uuid4

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.notify.post import Message
from tools.setup.programs import BROWSERS

from .helpers import PHONE, Api, Visitor

ROOT = Path(__file__).parents[2]
PATIENCE_MS = 30_000  # only a failure waits this long

# These start processes for every window, and no test needs them.
COSTLY = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"
# Chromium heeds only the last list of features, so ours repeats what matters of Playwright's.
UNSTEADY = "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,PaintHolding"
FLAGS = [
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    f"--disable-features={COSTLY},{UNSTEADY},MediaRouter,OptimizationHints,Translate",
]

# Playwright's `storage_state` would open a page of its own to do this.
SIGN_IN_ONCE = """if (location.protocol === "http:" && !localStorage.seeded) {
    localStorage.seeded = true;
    localStorage["kingscourt.identity"] = JSON.stringify(%s);
}"""
NO_SOCKETS = "Object.defineProperty(window, 'WebSocket', {value: class { constructor() { throw new Error(); } }});"


@pytest.fixture(scope="session")
def data_dir(tmp_path_factory):
    return tmp_path_factory.mktemp("site")


@pytest.fixture(scope="session")
def server_env(providers):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("KINGSCOURT_", "AWS_"))}
    aws = {"AWS_ACCESS_KEY_ID": "dummy", "AWS_SECRET_ACCESS_KEY": "dummy", "AWS_EC2_METADATA_DISABLED": "true"}
    return inherited | aws | providers.env | {"KINGSCOURT_NOTIFY_DELAY": "1"}


@pytest.fixture(scope="session")
def site(data_dir, server_env):
    """The address of `kingscourt serve`."""
    command = [sys.executable, "-m", "chalicelib", "serve", "--port", "0", "--data", data_dir, "--no-rate-limits"]
    log = data_dir / "server.log"
    with (
        log.open("w") as output,
        subprocess.Popen(command, cwd=ROOT, env=server_env, stdout=output, stderr=output) as server,
    ):
        try:
            yield address_in(log, server)
        finally:
            server.terminate()


def address_in(log, server):
    while not (found := re.search(r"Kings Court is at (\S+)\n", log.read_text())):
        assert server.poll() is None, f"The server did not start:\n{log.read_text()}"
        time.sleep(0.05)
    return found[1].rstrip("/")


@pytest.fixture(scope="session")
def api(site):
    return Api(site)


@pytest.fixture
def address():
    return f"{uuid4().hex[:8]}@example.com"


@pytest.fixture
def mail(data_dir, address):
    """`mail("Sign in")` waits for the next mail to the test's address whose subject starts so."""
    read = set()

    def next_mail(subject, to=address):
        for _ in range(300):
            for path in sorted(set(data_dir.glob("mail/*.eml")) - read):
                try:
                    message = Message(path.read_bytes())
                except FileNotFoundError:  # the server has removed mail to an address that is no longer in use
                    continue
                if message.to == to and message.subject.startswith(subject):
                    read.add(path)
                    return message
            time.sleep(0.05)
        raise AssertionError(f"No mail came that starts with {subject!r}")

    return next_mail


@pytest.fixture
def verify(api, mail, address):
    def sign_in(guest, email=address):
        api("POST", "/sign-in-links", guest, {"email": email})
        return api("POST", "/sessions", guest, {"code": mail("Sign in", email).code})

    return sign_in


def chromium_path():
    """None stands for Playwright's own."""
    on_path = (shutil.which(name) for name in BROWSERS)
    return os.environ.get("KINGSCOURT_CHROMIUM") or next(filter(None, on_path), None)


# Playwright runs an event loop while it is open, which would trouble other packages' tests.
@pytest.fixture(scope="package")
def launch():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:

        @cache
        def launch(path):
            try:
                return playwright.chromium.launch(executable_path=path, args=FLAGS)
            except Error as error:
                advice = "Run `.venv/bin/playwright install --with-deps chromium`, or set KINGSCOURT_CHROMIUM."
                pytest.fail(f"Chromium did not start. {advice}\n{error.message}", pytrace=False)

        yield launch


@pytest.fixture(scope="package")
def browser(launch):
    """Chromium's headless shell opens a page with far less work, but has no notifications and installs no app."""
    return launch(os.environ.get("KINGSCOURT_CHROMIUM") or shutil.which("chromium-headless-shell") or chromium_path())


@pytest.fixture
def visit(browser, launch, site, request):
    """`visit("/t/ID", player)` opens a page in a browser of its own: a phone, unless options say otherwise."""
    visitors = []

    def open_page(address="/", player=None, sockets=True, **options):
        defaults = {"viewport": PHONE, "reduced_motion": "reduce", "service_workers": "block"}
        chromium = launch(chromium_path()) if options.get("service_workers") == "allow" else browser
        context = chromium.new_context(base_url=site, **defaults | options)
        context.set_default_timeout(PATIENCE_MS)
        if player:
            context.add_init_script(SIGN_IN_ONCE % json.dumps(player))
        if not sockets:
            context.add_init_script(NO_SOCKETS)
        visitors.append(visitor := Visitor(context.new_page()))
        if "clock" in request.fixturenames:  # a jump in time can fall between a socket's ticket and its use
            visitor.expect_errors("HTTP Authentication failed")
        visitor.page.goto(f"/{address.removeprefix('/')}")
        return visitor

    yield open_page
    errors = [error for visitor in visitors for error in visitor.unexpected_errors()]
    for visitor in visitors:
        visitor.page.context.close()
    assert errors == []
