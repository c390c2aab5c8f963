"""Putting the site's files into S3."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from chalicelib.local.folders import SITE
from chalicelib.pages.fixed import root_files
from chalicelib.pages.release import NotBuiltError, Release, caching_of, content_type_of, read_site
from chalicelib.settings import Settings

from . import DeployError


def this_release() -> Release:
    try:
        return Release(read_site(SITE))
    except NotBuiltError as error:
        raise DeployError("The site is not built. Start this command with `./run`, which builds it.") from error


def upload_release(s3: Any, bucket: str, release: Release) -> None:
    """No page names these assets yet, so an upload that is cut short leaves the old release whole.

    Earlier releases' assets are never deleted, since a tab that is open may still ask for them.
    """
    _put(s3, bucket, release.lasting)


def upload_pages(s3: Any, bucket: str, release: Release, settings: Settings) -> None:
    _put(s3, bucket, root_files(release, settings))


def _put(s3: Any, bucket: str, files: Mapping[str, bytes]) -> None:
    def put(key: str) -> None:
        headers = {"ContentType": content_type_of(key), "CacheControl": caching_of(key)}
        s3.put_object(Bucket=bucket, Key=key, Body=files[key], **headers)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(put, files))
