"""What app.py runs on when it is given no DynamoDB table, as under `chalice local`."""

from __future__ import annotations

from contextlib import ExitStack

from ..jobs.services import Services
from ..settings import Settings
from .embedded import open_services
from .folders import user_data_folder
from .workers import Workers


def embedded_services(settings: Settings) -> Services:
    """Services on SQLite, with worker threads that run until the process ends."""
    # Not in the checkout: `chalice local` restarts whenever a file there changes, so it would after every move.
    workers = Workers(open_services(user_data_folder() / "chalice-local", settings, ExitStack()))
    workers.start()
    return workers.services
