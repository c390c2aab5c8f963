"""Which page a path opens. The site's routes.json lists the pages, so a new one needs no second line here."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple


class PageRoute(NamedTuple):
    path: str  # such as "/t/:id"
    chunks: Sequence[str]  # the files of the page, and of what its first screen imports lazily
    views: Mapping[str, str]  # at a table: by game, the file that shows it
    data: str  # a path of the API, open to anyone, that the first screen needs. "{path}" stands for the page's own.
    is_listed: bool  # for search engines. A page that shows only what the browser holds or the address says is not.

    @classmethod
    def from_json(cls, entry: dict[str, Any]) -> PageRoute:
        return cls(entry["path"], entry["chunks"], entry["views"], entry.get("data", ""), not entry.get("unlisted"))

    def matches(self, path: str) -> bool:
        """A last slash is forgiven."""
        pattern = re.sub(r":\w+", r"[\\w-]+", self.path.removesuffix("/"))
        return bool(re.fullmatch(f"{pattern}/?", path, re.ASCII))


def route_of(path: str, routes: Iterable[PageRoute]) -> PageRoute | None:
    return next((route for route in routes if route.matches(path)), None)
