"""A build of the site, as both hosts publish it.

Each file under assets/ has a hash of its content in its name, so it never changes, and releases can lie side by side.
"""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from .shell import Shell

PLAIN_TEXT, HTML = "text/plain; charset=utf-8", "text/html; charset=utf-8"

# Not `mimetypes`, which asks the system: some Windows machines call JavaScript text/plain, and no module loads.
CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".gz": "application/gzip",
    ".html": HTML,
    ".ico": "image/vnd.microsoft.icon",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mp3": "audio/mpeg",
    ".ogg": "audio/ogg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": PLAIN_TEXT,
    ".wasm": "application/wasm",
    ".wav": "audio/wav",
    ".webmanifest": "application/manifest+json",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
    ".xml": "application/xml",
}
FOR_EVER = "public, max-age=31536000, immutable"
FOR_A_DAY = "public, max-age=86400"
ASK_EACH_TIME = "no-cache"

INDEX, ASSETS = "index.html", "assets/"
NOT_BUILT = "The site is not built, so only the API works. In a checkout, `./run` builds the site and then serves it."


def site_files(folder: Path) -> dict[str, Path]:
    """By name. Nothing hidden, and nothing that a link leads to outside the folder."""
    found = {path.relative_to(folder): path for path in sorted(folder.rglob("*")) if path.suffix in CONTENT_TYPES}
    return {
        name.as_posix(): path
        for name, path in found.items()
        if not any(part.startswith(".") for part in name.parts)
        and path.is_file()
        and (not path.is_symlink() or path.resolve().is_relative_to(folder.resolve()))
    }


def read_site(folder: Path) -> dict[str, bytes]:
    return {name: path.read_bytes() for name, path in site_files(folder).items()}


def content_type_of(name: str) -> str:
    """A name with no suffix is a page's."""
    return CONTENT_TYPES.get(Path(name).suffix, HTML)


def caching_of(name: str) -> str:
    if name.startswith(ASSETS):
        return FOR_EVER
    return FOR_A_DAY if name.startswith("icons/") else ASK_EACH_TIME


class NotBuiltError(Exception):
    """The site's folder holds no whole build."""


class Release:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files = files
        self.lasting = {name: body for name, body in files.items() if name.startswith(ASSETS)}
        try:
            self.shell = Shell(files)
        except (KeyError, ValueError) as error:
            raise NotBuiltError(NOT_BUILT) from error
