import logging
from datetime import timedelta

import pytest

from chalicelib.jobs import runner
from chalicelib.jobs.handler import Handler, RetryLaterError
from chalicelib.jobs.kinds import handler_for, job_kinds
from chalicelib.store import Item, Key, Put, StoreUnavailableError
from chalicelib.store.due import Dispatching, Job, due_jobs


class WorkerDied(BaseException):
    pass


@pytest.fixture
def schedule(services, monkeypatch):
    """Record a job whose work raises each of `failures` in turn, and return the times at which it runs."""

    def record(*failures, **options):
        runs, left = [], list(failures)

        def work(_services, _job):
            runs.append((services.clock() - began).total_seconds())
            if left:
                raise left.pop(0)

        began = services.clock()
        monkeypatch.setattr(runner, "handler_for", lambda _kind: Handler(work, **options))
        services.store.write([Job(kind="test", subject="s", due=began).put()])
        return runs

    return record


def test_every_kind_has_a_handler():
    assert all(isinstance(handler_for(kind), Handler) for kind in sorted(job_kinds()))


def test_a_job_delivered_twice_runs_once(api, services, schedule):
    runs = schedule()
    [job] = due_jobs(services.store, services.clock())
    runner.run_job(services, job.key)
    runner.run_job(services, job.key)
    assert (runs, api.wait(days=1)) == ([0], [])


def test_a_job_delivered_early_waits(api, services, schedule, clock):
    runs = schedule()
    [job] = due_jobs(services.store, clock())
    clock.advance(seconds=-1)
    runner.run_job(services, job.key)
    assert runs == []
    api.wait(seconds=1)
    assert runs == [0]


def test_a_failing_job_backs_off(api, schedule):
    runs = schedule(RetryLaterError(), RetryLaterError())
    for _ in range(7):
        api.run_due()
        api.services.clock.advance(seconds=5)
    assert runs == [0, 5, 20]


def test_a_job_outlasts_hours_in_which_the_store_refuses_its_item(api, schedule):
    runs = schedule(*[StoreUnavailableError()] * 11)
    for _ in range(12):
        api.run_due()
        due = due_jobs(api.services.store, api.services.clock() + timedelta(days=1))
        api.services.clock.now = due[0].due if due else api.services.clock()
    assert runs[:4] == [0, 5, 20, 65]
    assert 9 * 3600 < runs[11] < 10 * 3600


def test_a_dead_workers_job_is_taken_over_when_the_lease_ends(api, schedule):
    runs = schedule(WorkerDied(), lease=timedelta(seconds=30))
    with pytest.raises(WorkerDied):
        api.run_due()
    api.wait(seconds=29)
    api.wait(seconds=1)
    assert runs == [0, 30]


def test_a_poison_job_becomes_a_dead_letter(api, services, schedule, logged):
    runs = schedule(*[ValueError()] * 9, attempts=3)
    for _ in range(5):
        api.wait(days=1)
    assert len(runs) == 3
    assert [item.data["kind"] for item in services.store.range(runner.DEAD_LETTERS, limit=5)] == ["test"]
    assert "dead letter" in logged[-1].getMessage()
    assert logged[-1].levelno == logging.ERROR
    logged.clear()


def test_giving_up_is_written_with_the_jobs_removal(api, services, schedule):
    mark = Item(Key("TEST", "gave up"), {})
    schedule(RetryLaterError(), attempts=1, give_up=lambda *_: [Put(mark)])
    api.run_due()
    assert services.store.get([mark.key]) == [mark]
    assert api.wait(days=1) == []


def test_waiting_uses_up_no_attempt(api, schedule):
    runs = schedule(*[RetryLaterError(timedelta(seconds=1), count=False)] * 3, attempts=1)
    for _ in range(5):
        api.wait(seconds=1)
    assert runs == [1, 2, 3, 4]


def test_only_jobs_that_are_due_are_dispatched(store, clock):
    dispatched = []
    now, later = (Job(kind="test", subject="s", due=clock() + timedelta(seconds=delay)) for delay in (0, 1))
    Dispatching(store, clock, dispatched.append).write([now.put(), later.put()])
    assert dispatched == [now]


def test_an_unreadable_job_holds_up_no_other(api, services, schedule, logged):
    runs = schedule()
    [job] = due_jobs(services.store, services.clock())
    services.store.write([Put(Item(Key(job.key.partition, "0"), {"kind": 1}))])
    api.run_due()
    assert runs == [0]
    assert "cannot be read" in logged[-1].getMessage()
    logged.clear()
