"""Quick slices of `./run faults kill` and `./run faults disk`."""

from datetime import timedelta

import pytest

from chalicelib.jobs.kinds import handler_for, job_kinds, lane_of
from chalicelib.local.workers import SWEEP_EVERY_SECONDS
from chalicelib.store.due import Lane
from tools.faults import crashes


def test_kill_9_under_load_loses_no_acknowledged_move(tmp_path):
    assert crashes.kill_under_load(tmp_path, tables=6, kills=1).violations == []


def test_a_full_disk_answers_503_and_play_resumes_once_there_is_room(tmp_path):
    assert crashes.fill_disk(tmp_path, tables=3, fill=crashes.by_limit).violations == []


@pytest.mark.parametrize("kind", [kind for kind in sorted(job_kinds()) if lane_of(kind) is Lane.SEARCH])
def test_a_dead_workers_engine_work_is_due_again_within_a_minute(kind):
    assert handler_for(kind).lease + timedelta(seconds=SWEEP_EVERY_SECONDS) < timedelta(
        seconds=crashes.PICKED_UP_SECONDS
    )
