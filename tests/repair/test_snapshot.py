"""A copy that is made through scans amid play holds all that the site held when it began."""

import pytest

from chalicelib.snapshot import snapshot_of
from chalicelib.store import Delete
from chalicelib.store.due import Job
from tests.format.story import play
from tests.notify.post import sign_in

from .tearing import contents, mixed, restore


@pytest.fixture
def copy_amid(store, tmp_path, monkeypatch):
    """Copies the site while `action` happens during these scans, which have passed the keys that are `behind`."""

    def copy(action, behind, during=(1, 2)):
        def scan_amid_play():
            scans.append(before := {item.key: item for item in scan()})
            if len(scans) in during:
                action()
            return filter(None, mixed(before, {item.key: item for item in scan()}, behind).values())

        scan, scans = store.scan, []
        with monkeypatch.context() as patch:
            patch.setattr(store, "scan", scan_amid_play)
            with snapshot_of(store, tmp_path) as made:
                return contents(made)

    return copy


def test_a_quiet_site_is_copied_as_it_is(api, store, ada, bob, copy_amid):
    play(api.start(ada, bob, seconds_per_move=3600), [ada, bob], 2)
    assert copy_amid(lambda: None, lambda _key: False) == contents(store)


def test_moves_that_pass_to_a_page_behind_the_scan_are_kept(api, ada, bob, copy_amid):
    table = play(api.start(ada, bob), [ada, bob], 62)
    history = api.every(f"/tables/{table['id']}/history")

    def play_on():
        play(table, [ada, bob], 1)
        ada.do(table, "chat", {"text": "Hello"}).ok()

    assert not restore(api, copy_amid(play_on, lambda key: key.sort != "TABLE")).losses
    assert api.every(f"/tables/{table['id']}/history")[:62] == history
    assert len(ada.every(f"/tables/{table['id']}/chat")) == 2


def test_a_job_whose_key_moves_behind_every_scan_is_kept_once(store, clock, copy_amid):
    job = Job(kind="welcome_mail", subject="someone", due=clock())
    store.write([job.put()])

    def put_off():
        clock.advance(seconds=5)
        old, job.due = job.key, clock()
        store.write([Delete(old), job.put()])

    assert list(copy_amid(put_off, lambda key: key == job.key)) == [job.key]


@pytest.mark.parametrize("scan", [1, 2])
def test_a_guest_who_signs_in_meanwhile_keeps_their_game_and_their_session(api, ada, bob, copy_amid, scan):
    guest, sessions = api.guest(), []
    table = api.start(guest, bob)
    copy = copy_amid(
        lambda: sessions.append(sign_in(api, "ada@example.com", guest)),
        lambda key: key.partition != f"TABLE#{table['id']}",
        during=[scan],
    )
    assert not restore(api, copy).losses
    sessions[0].move(table).ok()
