"""The clock by itself, with no table."""

from datetime import UTC, datetime, timedelta
from itertools import count, islice
from random import Random

from chalicelib.tables.clock import Bank, SeatHoliday, Terms
from chalicelib.uptime import Outage

NOON = datetime(2027, 1, 4, 12, tzinfo=UTC)


def at(seconds):
    return NOON + timedelta(seconds=seconds)


def down(began, ended):
    return Outage(began=at(began), ended=at(ended))


def test_each_turn_has_the_whole_time_for_a_move():
    clock = Terms(seconds_per_move=60).start(2, NOON)
    assert [clock.deadline(seats) for seats in ([0], [0, 1], [])] == [at(60), at(60), None]
    assert clock.after_move(0, at(45)).next_turn(at(45)).deadline([0]) == at(105)


def test_a_bank_loses_the_time_used_and_gains_the_increment():
    clock = Terms(bank=Bank(initial_seconds=60, increment_seconds=2)).start(2, NOON).after_move(0, at(10.5))
    assert (clock.left_ms, clock.deadline([1])) == ((51_500, 60_000), at(60))
    assert clock.next_turn(at(20)).deadline([0, 1]) == at(71.5)


def test_an_outage_gives_back_its_length_once_and_only_in_its_turn():
    clock = Terms(seconds_per_move=60).start(2, NOON).give_back([down(-100, -50), down(10, 300)], [0])
    assert clock.deadline([0]) == at(350)
    clock = clock.give_back([down(10, 510)], [0])
    assert (clock.deadline([0]), clock.outage_ms) == (at(560), 500_000)
    assert clock.next_turn(at(550)).give_back([down(10, 510)], [0]).deadline([1]) == at(610)


def test_an_outage_that_began_after_the_deadline_gives_nothing_back():
    clock = Terms(seconds_per_move=60).start(2, NOON).give_back([down(10, 20), down(70, 300)], [0])
    assert clock.deadline([0]) == at(70)


def test_a_seat_s_time_runs_in_just_those_seconds_that_are_in_no_holiday_and_no_outage():
    rng = Random(1)
    for _ in range(300):
        clock, still = Terms(bank=Bank(initial_seconds=60, increment_seconds=0)).start(2, NOON), set()
        for began in rng.sample(range(-20, 120), 3):
            until = began + rng.randint(1, 40)
            clock = clock.with_holiday(SeatHoliday(seat=0, began=at(began), until=at(until)))
            still |= set(range(began, until))
        moments, down_seconds = sorted(rng.sample(range(120), 4)), 0
        for began, ended in (moments[:2], moments[2:]):
            if clock.runs_out(0) > at(began):
                clock, down_seconds = clock.give_back([down(began, ended)], [0]), down_seconds + ended - began
                still |= set(range(began, ended))
        running = list(islice((second for second in count() if second not in still), 60))
        assert (clock.runs_out(0), clock.runs_out(1)) == (at(running[-1] + 1), at(60 + down_seconds))
        if (now := at(running[-5])) >= clock.counted_until:
            assert clock.charge(0, now).left_ms[0] == 5000
