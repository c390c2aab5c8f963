"""The wheel, installed outside the checkout beside only the packages that it asks for."""

import json
import os
import re
import subprocess
import sys
import venv
import zipfile
from importlib.metadata import distribution
from urllib.request import Request, urlopen

import pytest
from packaging.requirements import Requirement

from tools.setup.environment import ROOT, pyproject

pytestmark = pytest.mark.xdist_group("wheel")


def build(kind, source, out):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", kind, "-d", out], cwd=source, check=True)
    return next(out.iterdir())


def needed(lines, found):
    """The installed distributions that these requirements need, and those that they need."""
    for requirement in map(Requirement, lines):
        if requirement.name not in found and (not requirement.marker or requirement.marker.evaluate({"extra": ""})):
            found[requirement.name] = distribution(requirement.name)
            needed(found[requirement.name].requires or [], found)
    return found


def lend_dependencies(site_packages):
    """Link them from this environment, which takes neither time nor a network."""
    for package in needed(pyproject()["project"]["dependencies"], {}).values():
        for name in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
            if not (site_packages / name).exists():
                (site_packages / name).symlink_to(package.locate_file(name))


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        ["tar", "-xf", build("sdist", ROOT, folder / "sdist"), "--strip-components=1"], cwd=folder, check=True
    )
    # Lent, so that nothing is downloaded.
    (folder / "frontend/node_modules").mkdir()
    for package in (ROOT / "frontend/node_modules").iterdir():
        (folder / "frontend/node_modules" / package.name).symlink_to(package)
    return build("wheel", folder, folder / "wheel")


@pytest.fixture(scope="module")
def url(wheel, tmp_path_factory):
    home = tmp_path_factory.mktemp("elsewhere")
    venv.create(home, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", home / "bin/python"]
    subprocess.run([*pip, "install", "--quiet", "--no-index", "--no-deps", "--no-compile", wheel], check=True)
    lend_dependencies(next(home.glob("lib/python*/site-packages")))
    serve = [home / "bin/kingscourt", "serve", "--port", "0", "--data", home / "data"]
    no_compiler = os.environ | {"PATH": "", "PYTHONPATH": ""}
    with subprocess.Popen(serve, cwd=home, env=no_compiler, stdout=subprocess.PIPE, text=True) as server:
        try:
            greeting = server.stdout.readline()
            assert "http://" in greeting
            yield greeting.split()[-1].rstrip("/")
        finally:
            server.terminate()


def call(url, path, body=None, token=None):
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    with urlopen(Request(f"{url}/api/v1{path}", body and json.dumps(body).encode(), headers), timeout=30) as reply:
        return json.load(reply)


def test_the_wheel_installs_one_package_and_names_its_platform(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert {name.split("/")[0] for name in names if ".dist-info/" not in name} == {"kingscourt"}
    assert {"kingscourt/engine/libkernel.so", "kingscourt/py.typed"} <= set(names)
    assert not [name for name in names if name.endswith((".ts", ".tsx"))]
    assert not wheel.name.endswith("-any.whl")


def test_the_installed_command_serves_the_site_that_was_built_for_it(url, wheel):
    with urlopen(url, timeout=30) as reply:
        [entry] = re.findall(r'type="module" src="([^"]+)"', reply.read().decode())
    with urlopen(url + entry, timeout=30) as reply, zipfile.ZipFile(wheel) as archive:
        assert reply.read() == archive.read(f"kingscourt/frontend{entry}")


def test_the_installed_command_plays_the_compiled_engine(url):
    assert call(url, "/health")["engine"] == "compiled"
    token = call(url, "/players", {"name": "Guest"})["token"]
    seats = [{"kind": "me", "color": "black"}, {"kind": "engine", "think_ms": 10}]
    table = call(url, "/tables", {"game": "kings-court", "seats": seats}, token)
    table = call(url, f"/tables/{table['id']}/moves", {"move": "c1xc3", "turn": 0}, token)
    assert [entry["seat"] for entry in table["history"]] == [0, 1]
