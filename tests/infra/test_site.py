import json
import re

import pytest

from chalicelib.pages.fixed import root_files
from chalicelib.pages.release import ASK_EACH_TIME, FOR_EVER, Release, read_site
from chalicelib.pages.shell import ENTRY, MANIFEST
from chalicelib.settings import Settings
from infra.parameters import page_settings
from infra.site import this_release, upload_pages, upload_release
from tests.local.builds import build_files

OLD, NEW = build_files("old"), build_files("new")


def upload_site(s3, bucket, files):
    upload_release(s3, bucket, Release(files))
    upload_pages(s3, bucket, Release(files), Settings())


class Bucket(dict):
    failing = None

    def put_object(self, **request):
        if request["Key"] == self.failing:
            raise ConnectionError
        self[request["Key"]] = request

    def code(self):
        """What the front page's scripts and styles hold."""
        addresses = re.findall(r'"/([^"]+\.(?:js|css))"', self["index.html"]["Body"].decode())
        assert addresses
        assert all(self[address]["CacheControl"] == FOR_EVER for address in addresses)
        return [self[address]["Body"] for address in addresses]


def test_the_real_front_page_takes_all_its_code_from_its_release():
    bucket, files = Bucket(), this_release().files
    upload_site(bucket, "site", files)
    assert files[json.loads(files[MANIFEST])[ENTRY]["file"]] in bucket.code()
    assert bucket["service-worker.js"]["CacheControl"] == bucket["index.html"]["CacheControl"] == ASK_EACH_TIME
    assert bucket["rules/court"]["ContentType"].startswith("text/html")
    assert bucket["service-worker.js"]["ContentType"].startswith("text/javascript")


def test_a_stack_whose_sign_ups_are_closed_publishes_pages_for_members_only():
    files = root_files(
        this_release(), page_settings("https://club.example", {"SettingSignUps": "0", "SettingSpectators": ""})
    )
    assert files["robots.txt"] == b"User-agent: *\nDisallow: /\n"
    assert b'data-admits="members"' in files["index.html"]


def test_a_tab_that_is_open_keeps_its_own_modules_after_an_upgrade():
    bucket = Bucket()
    upload_site(bucket, "site", OLD)
    upload_site(bucket, "site", NEW)
    assert set(bucket.code()) == {b"new"}
    assert bucket["assets/table-old.js"]["Body"] == b"old"


def test_an_upload_that_is_cut_short_leaves_the_old_release_whole():
    bucket = Bucket()
    upload_site(bucket, "site", OLD)
    bucket.failing = "assets/table-new.js"
    with pytest.raises(ConnectionError):
        upload_site(bucket, "site", NEW)
    assert set(bucket.code()) == {b"old"}


def test_only_what_the_local_server_would_serve_is_uploaded(tmp_path):
    for name in ("main.js", "types.d.ts", ".secret.json"):
        (tmp_path / name).write_text("")
    assert list(read_site(tmp_path)) == ["main.js"]
