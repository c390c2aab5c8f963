"""The assets of the last few releases, so that a tab that was opened before an upgrade can still load its own code."""

from __future__ import annotations

import hashlib
import logging
from collections.abc import Mapping
from pathlib import Path
from zipfile import BadZipFile, ZipFile

log = logging.getLogger(__name__)

RELEASES_KEPT = 5  # with the present one; each takes about 1 MB


def with_earlier_assets(folder: Path, assets: Mapping[str, bytes]) -> dict[str, bytes]:
    """Save this release's assets in `folder`, and return them with those of the releases before it."""
    found = dict(assets)
    # An asset's name holds a hash of its content, so the names alone tell releases apart.
    own = folder / f"{hashlib.sha256(repr(sorted(assets)).encode()).hexdigest()[:16]}.zip"
    try:
        _save(own, assets)
        earlier = sorted(set(folder.glob("*.zip")) - {own}, key=lambda file: -file.stat().st_mtime_ns)
        for file in earlier[RELEASES_KEPT - 1 :]:
            file.unlink()
        for file in earlier[: RELEASES_KEPT - 1]:
            with ZipFile(file) as archive:
                found |= {name: archive.read(name) for name in archive.namelist() if name not in found}
    except (OSError, BadZipFile) as error:
        log.warning("earlier releases of the site are not served, so tabs that are open will reload: %s", error)
    return found


def _save(file: Path, assets: Mapping[str, bytes]) -> None:
    if file.exists():
        file.touch()  # it is the latest again, as after a rollback
        return
    file.parent.mkdir(exist_ok=True)
    unfinished = file.with_name("unfinished")
    with ZipFile(unfinished, "w") as archive:
        for name, body in assets.items():
            archive.writestr(name, body)
    unfinished.replace(file)
