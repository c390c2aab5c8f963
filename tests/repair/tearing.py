"""Stores whose items are from different moments."""

from random import Random

from chalicelib.repair import repair
from chalicelib.store import Delete, Put


def contents(store):
    return {item.key: item for item in store.scan()}


def fill(store, items):
    held = contents(store)
    for key in held.keys() | items.keys():
        if held.get(key) != items.get(key):
            store.write([Put(items[key]) if items.get(key) else Delete(key)])


def mixed(before, after, is_old):
    """The later moment, but for the items that are taken from the earlier one."""
    return {key: (before if is_old(key) else after).get(key) for key in before.keys() | after.keys()}


def restore(api, items):
    """Put these in place of all that is stored, repair that, and run the jobs. Returns the repair's report."""
    fill(api.services.store, items)
    report = repair(api.services)
    assert not report.skipped
    assert str(repair(api.services)) == "Nothing needed repair."
    api.run_due()
    assert str(repair(api.services)) == "Nothing needed repair."
    return report


def tears(moments, times=25):
    """Stores that each take every item from any of these moments."""
    rng, keys = Random(1), sorted(set().union(*moments))
    return [{key: rng.choice(moments).get(key) for key in keys} for _ in range(times)]
