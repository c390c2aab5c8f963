"""The HTML that every page starts as: the site's name, a preview for chat apps, and the code that the page needs."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..settings import Settings
from .addresses import Route, route_of

ROUTES, MANIFEST = "routes.json", "chunks.json"  # the two files of the build that a Shell is made from
ENTRY, BOOT, STYLES = "src/app/main.tsx", "src/app/boot.js", "style.css"  # in the manifest
ICON = "/icons/icon-512.png"

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


class Preview(NamedTuple):
    title: str | None  # None for the site's own name
    description: str
    picture: str = ICON  # a path
    game: str | None = None  # of a table, so that its page can preload that game's view


FOR_MEMBERS = Preview(None, "This site is for its members.")


class Shell:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.routes = [Route.from_json(entry) for entry in json.loads(files[ROUTES])]
        self._chunks: dict[str, Any] = json.loads(files[MANIFEST])

    def render(self, settings: Settings, path: str = "", preview: Preview | None = None, readable: str = "") -> str:
        """The page at `path`, or with no path one that can become any page. `readable` is shown without scripts."""
        route = route_of(path, self.routes) if path else None
        preloads = self._preloads(route, preview.game if preview else None)
        is_front = path == "/"
        return TEMPLATES.get_template("page.html").render(
            settings=settings,
            path=path,
            preview=preview,
            readable=readable,
            for_members=FOR_MEMBERS.description,
            **{
                name: self._chunks[key]["file"]
                for name, key in {"entry": ENTRY, "boot": BOOT, "styles": STYLES}.items()
            },
            preloads=self._files([ENTRY])[1:] + ([] if is_front else preloads),
            # A link in mail is "/#/t/ID". Only the browser sees that fragment, so its boot script makes the choice.
            choices={"front": preloads, "table": self._preloads(route_of("/t/ID", self.routes))} if is_front else {},
        )

    def _preloads(self, route: Route | None, game: str | None = None) -> list[str]:
        """What a page needs besides the files that every page has."""
        modules = [*route.modules] if route else []
        if route and game and game in route.views:
            modules.append(route.views[game])
        common = self._files([ENTRY])
        return [file for file in self._files(f"src/{module}" for module in modules) if file not in common]

    def _files(self, modules: Iterable[str]) -> list[str]:
        """The chunks of these modules and of all that they import statically, and the WebAssembly that those fetch."""
        keys = [key for key in modules if key in self._chunks]
        for key in keys:
            keys += [imported for imported in self._chunks[key].get("imports", []) if imported not in keys]
        chunks = [self._chunks[key] for key in keys]
        wasm = [asset for chunk in chunks for asset in chunk.get("assets", []) if asset.endswith(".wasm")]
        return list(dict.fromkeys([*(chunk["file"] for chunk in chunks), *wasm]))
