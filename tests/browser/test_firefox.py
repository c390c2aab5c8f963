"""A move in each game, and analysis, in Firefox, by WebDriver BiDi. Playwright drives only its own build."""

import json
import os
import re
import shutil
import subprocess
import time
from itertools import count

import pytest
from websockets.sync.client import connect

PATIENCE_S = 60  # only a failure waits this long
# With no DNS, Firefox can reach nothing but the address that it is given.
PREFERENCES = {"network.proxy.type": 0, "network.dns.disabled": True, "network.connectivity-service.enabled": False}
LINES = ".engine-line:not([hidden])"
CENTRE = """(selector) => {
    const element = document.querySelector(selector);
    element?.scrollIntoView({block: "nearest"});
    const box = element?.getBoundingClientRect();
    return box && {x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2)};
}"""


class Firefox:
    def __init__(self, socket):
        self.errors = []
        self._socket, self._ids = socket, count()
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._tab = self._send("browsingContext.getTree")["contexts"][0]["context"]

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE_S)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def call(self, function, argument=None):
        expression = f"JSON.stringify(({function})({json.dumps(argument)}) ?? null)"
        done = self._send("script.evaluate", expression=expression, target={"context": self._tab}, awaitPromise=False)
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])

    def until(self, function, argument):
        deadline = time.monotonic() + PATIENCE_S
        while not (result := self.call(function, argument)):
            assert time.monotonic() < deadline, f"Still waiting for {argument}. Errors: {self.errors}"
            time.sleep(0.05)
        return result

    def reads(self, words):
        self.until("(words) => document.body.innerText.includes(words)", words)

    def click(self, selector):
        move = {"type": "pointerMove", **self.until(CENTRE, selector)}
        steps = [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self._send("input.performActions", context=self._tab, actions=[mouse])


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.fail("This needs Firefox. `./run test` gets it, or says how.", pytrace=False)
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items()]
    (tmp_path / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--no-remote", "--profile", tmp_path, "--remote-debugging-port", "0"]
    env, log = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}, tmp_path / "firefox.log"
    with log.open("w") as output, subprocess.Popen(command, env=env, stdout=output, stderr=output) as process:
        try:
            while not (found := re.search(r"listening on (ws://\S+)\n", log.read_text())):
                assert process.poll() is None, f"Firefox did not start:\n{log.read_text()}"
                time.sleep(0.05)
            with connect(f"{found[1]}/session", proxy=None, open_timeout=PATIENCE_S) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def test_a_move_is_played_in_each_game(firefox, site, api):
    ada, _, board = api.match()
    cards = api.table(ada, *[{"kind": "engine", "level": 1}] * 3, game="court")
    firefox.open(f"{site}/robots.txt")
    firefox.call("(player) => localStorage['kingscourt.identity'] = player", json.dumps(ada))

    firefox.open(f"{site}/#/t/{board}")
    firefox.click("[data-square=b4][data-movable]")
    firefox.click("[data-square=c4][data-option]")
    firefox.reads("Waiting for Bo")
    assert api.moves(board) == ["b4-c4"]

    firefox.open(f"{site}/t/{cards['id']}")
    pick = cards["legal_moves"][0]
    firefox.click(f"[data-card='{pick}']")
    firefox.click(".court-controls .primary")
    firefox.reads("Card 2 of 7")
    assert pick in api.moves(cards["id"])

    firefox.open(f"{site}/analysis")
    firefox.until("(lines) => document.querySelectorAll(lines).length === 3", LINES)  # the server would give one
    assert firefox.errors == []
