"""What lies at the site's root: the latest files, each page whose path is fixed, and what search engines ask for."""

from __future__ import annotations

import html
import re

from ..settings import Settings
from ..site_name import with_site_name
from .head import FOR_MEMBERS, Preview, named, with_preview
from .release import INDEX, Release

BARE = "page.html"  # what the service worker opens any page with, when it is offline
READABLE = "readable"  # the folder of what `./run generate` has drawn from the site's own modules
# They show only what the browser holds or the address says.
UNLISTED = ("/account", "/operator", "/set-up", "/sign-in", "/unsubscribe")
_NEEDS_SCRIPTS = re.compile(r"<noscript>.*?</noscript>")


def root_files(release: Release, settings: Settings) -> dict[str, bytes]:
    """By name. The front page is the last."""
    paths = [pattern for pattern in release.patterns if ":" not in pattern and pattern != "/"]
    made = {
        BARE: named(release.shell, settings),
        "robots.txt": _robots(settings),
        "sitemap.xml": _sitemap(settings.public_url, ["/"] if settings.members_only else ["/", *paths]),
        **{path[1:] + end: _page(release, settings, path) for path in paths for end in ("", "/")},
        INDEX: _page(release, settings, "/"),
    }
    files = {
        name: with_site_name(name, body, settings.site_name) for name, body in release.files.items() if name != INDEX
    }
    return files | {name: text.encode() for name, text in made.items()}


def _page(release: Release, settings: Settings, path: str) -> str:
    readable = release.files.get(f"{READABLE}{'/index' if path == '/' else path}.html")
    shell = named(release.shell, settings)
    if path == "/" and not settings.sign_ups:  # the front page's own text invites strangers to play as guests
        return with_preview(shell, FOR_MEMBERS, settings, path)
    if readable is None:
        return shell
    content = release.with_own_code(readable.decode())
    heading, lead = (_text_of(tag, content) for tag in ("h1", "p"))
    preview = Preview(None if path == "/" else heading, lead)
    return _NEEDS_SCRIPTS.sub(lambda _: content, with_preview(shell, preview, settings, path))


def _text_of(tag: str, content: str) -> str:
    found = re.search(rf"<{tag}\b[^>]*>(.*?)</{tag}>", content)
    return html.unescape(re.sub("<[^>]*>", "", found[1])) if found else ""


def _robots(settings: Settings) -> str:
    """Unless the site is members-only, the API stays open to crawlers, since a page that they draw needs it."""
    if settings.members_only:
        return "User-agent: *\nDisallow: /\n"
    rules = [f"Disallow: {path}" for path in UNLISTED]
    return "\n".join(["User-agent: *", *rules, f"Sitemap: {settings.public_url}/sitemap.xml", ""])


def _sitemap(url: str, paths: list[str]) -> str:
    entries = [f"<url><loc>{html.escape(url + path)}</loc></url>" for path in paths if path not in UNLISTED]
    head = ['<?xml version="1.0" encoding="UTF-8"?>', '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">']
    return "\n".join([*head, *entries, "</urlset>", ""])
