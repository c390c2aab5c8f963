"""Where the site's files and the games are, in a checkout and once installed."""

from __future__ import annotations

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
IN_CHECKOUT = PACKAGE.name == "chalicelib"  # a wheel installs it as kingscourt, with the built site inside
SITE = PACKAGE.parent / "frontend/dist" if IN_CHECKOUT else PACKAGE / "frontend"
DATABASE = "kingscourt.sqlite3"
SITE_ARCHIVE = "site-releases"  # in the data folder


def default_data_folder() -> Path:
    return PACKAGE.parent / "data" if IN_CHECKOUT else user_data_folder()


def user_data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("kingscourt", appauthor=False)


def database_in(folder: Path) -> Path:
    """The store's file. The folder is made if need be, for its owner's eyes only."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder / DATABASE
