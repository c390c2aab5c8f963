"""What a page's head tells chat apps and search engines, in Open Graph's tags."""

from __future__ import annotations

import re
from html import escape
from typing import NamedTuple

from ..settings import Settings
from ..site_name import with_site_name

ICON = "/icons/icon-512.png"
_DESCRIPTION = re.compile(r'<meta name="description"[^>]*>')
_TITLE = re.compile(r"<title>(.*?)</title>")


class Preview(NamedTuple):
    title: str | None  # None for the site's own name
    description: str
    picture: str = ICON  # a path


FOR_MEMBERS = Preview(None, "This site is for its members.")


def named(shell: str, settings: Settings) -> str:
    """The page that every page starts as, with the site's name and, while sign-ups are closed, whom it admits.

    Scripts read `data-admits`, so that a stranger is shown the right page without waiting for a request.
    """
    shell = with_site_name("page.html", shell.encode(), settings.site_name).decode()
    if settings.sign_ups:
        return shell
    shell = shell.replace("<html", f'<html data-admits="{"members" if settings.members_only else "spectators"}"', 1)
    return _DESCRIPTION.sub(f'<meta name="description" content="{FOR_MEMBERS.description}">', shell, count=1)


def with_preview(shell: str, preview: Preview, settings: Settings, path: str) -> str:
    if (site := _TITLE.search(shell)) is None:
        return shell
    title = escape(preview.title) if preview.title else site[1]
    facts = {
        "title": title,
        "description": escape(preview.description),
        "image": escape(settings.public_url + preview.picture),
        "url": escape(settings.public_url + path),
        "site_name": site[1],
    }
    tags = [f'<meta name="description" content="{facts["description"]}">']
    tags += [f'<meta property="og:{name}" content="{value}">' for name, value in facts.items()]
    if preview.title:
        shell = shell.replace(site[0], f"<title>{title} · {site[1]}</title>", 1)
    return _DESCRIPTION.sub(lambda _: "".join(tags), shell, count=1)
