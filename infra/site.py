"""Putting the site's files into S3."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from chalicelib.pages.fixed import root_files
from chalicelib.pages.release import ASK_EACH_TIME, FOR_EVER, Release, content_type_of, read_site
from chalicelib.settings import Settings

from . import ROOT


def this_release() -> Release:
    return Release(read_site(ROOT / "frontend/dist"))


def upload_release(s3: Any, bucket: str, release: Release) -> None:
    """No page names its folder yet, so an upload that is cut short leaves the old release whole."""
    _put(s3, bucket, release.lasting, FOR_EVER)


def upload_pages(s3: Any, bucket: str, release: Release, settings: Settings) -> None:
    _put(s3, bucket, root_files(release, settings), ASK_EACH_TIME)


def _put(s3: Any, bucket: str, files: Mapping[str, bytes], caching: str) -> None:
    def put(key: str) -> None:
        s3.put_object(Bucket=bucket, Key=key, Body=files[key], ContentType=content_type_of(key), CacheControl=caching)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(put, files))
