"""The real `serve`, and its data folder."""

import json
import subprocess

from tests.local.client import KINGSCOURT, ROOT, call, environment, eventually, fetch, guest, server_process
from tests.local.test_cli import complaint, kingscourt

from .files import found_in

ADA = "ada@example.com"


def test_an_idle_server_erases_a_deleted_account_from_its_files_within_a_minute(tmp_path):
    with server_process(tmp_path) as (process, url):
        token = guest(url)
        table = call(url, "POST", "/tables", {"game": "court", "seats": [{"kind": "me"}, {"kind": "open"}]}, token)
        call(url, "POST", f"/tables/{table['id']}/chat", {"text": "my-own-words"}, token)
        call(url, "POST", "/sign-in-links", {"email": ADA}, token)
        code = next(line for line in process.stdout if "code=" in line).strip().partition("code=")[2]
        token = call(url, "POST", "/sessions", {"code": code}, token)["token"]
        words = [ADA, "my-own-words"]
        assert found_in(tmp_path, words) == words
        assert fetch(url, "DELETE", "/api/v1/me", headers={"Authorization": f"Bearer {token}"}).status == 204
        eventually(lambda: not found_in(tmp_path, words), seconds=60)


def test_a_folder_has_one_server_and_the_operator_s_commands_work_beside_it(tmp_path):
    with server_process(tmp_path) as (_, url):
        assert f"already serving {tmp_path}" in complaint(kingscourt("serve", "--port", 0, "--data", tmp_path))
        assert kingscourt("invite", ADA, "--data", tmp_path).returncode == 0
        guest(url)


def test_a_public_site_with_no_mail_server_writes_and_prints_no_mail(tmp_path):
    command = [*KINGSCOURT, "serve", "--port", "0", "--data", tmp_path]
    env = environment(KINGSCOURT_PUBLIC_URL="https://play.example.com")
    with subprocess.Popen(command, cwd=ROOT, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as run:
        try:
            url = run.stdout.readline().split()[-1]
            notice = next(line for line in run.stderr if "Mail is off" in line)
            asked = fetch(url, "POST", "/api/v1/sign-in-links", json.dumps({"email": ADA}))
        finally:
            run.kill()
    assert ("KINGSCOURT_SMTP_URL" in notice, "kingscourt sign-in-link ADDRESS" in notice) == (True, True)
    assert (asked.status, (tmp_path / "mail").exists()) == (409, False)


def test_a_caller_who_comes_through_an_undeclared_proxy_is_offered_no_mail(tmp_path):
    near = [{}, {"Host": "localhost:8000", "Origin": "http://[::1]:8000"}, {"X-Forwarded-For": "::1", "Origin": "null"}]
    far = [{"X-Forwarded-For": "203.0.113.9"}, {"Host": "play.example.com"}, {"Origin": "https://play.example.com"}]
    with server_process(tmp_path) as (_, url):
        for headers in (*near, *far):
            site = json.loads(fetch(url, "GET", "/api/v1/site", headers=headers).body)
            asked = fetch(url, "POST", "/api/v1/sign-in-links", json.dumps({"email": ADA}), headers=headers)
            assert (site["mail"], asked.status) == ((True, 202) if headers in near else (False, 409)), headers
