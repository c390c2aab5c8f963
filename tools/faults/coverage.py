"""Which calls met which faults, against every call to the store that the source holds."""

from __future__ import annotations

import ast
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from .injector import FAULTS, PACKAGE, Point

Hits = Mapping[Point, Counter[str]]

_CALLS = dict.fromkeys(("store.get", "store.range", "walk", "due_jobs"), "read")
_CALLS |= dict.fromkeys(("store.write", "commit"), "write")
# The store's own package only passes calls on. The one-machine server is checked by kill -9, and repair by restores.
_LEFT_OUT = ("store/", "local/", "repair/", "snapshot.py")


class Site(NamedTuple):
    file: str
    first: int
    last: int
    call: str
    lazy: bool = False  # a walk, which reads at whatever line takes its next item


def store_sites() -> list[Site]:
    return sorted(site for path in Path(PACKAGE).rglob("*.py") for site in _sites_in(path))


def _sites_in(path: Path) -> Iterator[Site]:
    file = path.relative_to(PACKAGE).as_posix()
    if file.startswith(_LEFT_OUT) or path.name == "repair.py":
        return
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Call) and (call := _CALLS.get(".".join(ast.unparse(node.func).split(".")[-2:]))):
            yield Site(file, node.lineno, node.end_lineno or node.lineno, call, ast.unparse(node.func) == "walk")


def by_site(hits: Hits, sites: list[Site]) -> dict[Site, Counter[str]]:
    """The faults at each of `sites`, and at each other place that was called from."""
    found: dict[Site, Counter[str]] = defaultdict(Counter, {site: Counter() for site in sites})
    for point, faults in hits.items():
        found[_site_of(point, sites)] += faults
    return dict(found)


def _site_of(point: Point, sites: list[Site]) -> Site:
    file, number = next(line for line in point.path if not line.file.startswith("store/"))
    near = [site for site in sites if (site.file, site.call) == (file, point.call)]
    known = [site for site in near if site.first <= number <= site.last]
    if not known and any(line.file == "store/ranges.py" for line in point.path):
        known = sorted((site for site in near if site.lazy), key=lambda site: abs(site.first - number))
    return known[0] if known else Site(file, number, number, point.call)


def report(hits: Hits, sites: list[Site]) -> Iterator[str]:
    found = by_site(hits, sites)
    for call, faults in FAULTS.items():
        yield f"\n{call:34}" + "".join(f"{fault:>12}" for fault in faults)
        for site in sorted(site for site in found if site.call == call):
            yield f"  {f'{site.file}:{site.first}':32}" + "".join(f"{found[site][one] or '-':>12}" for one in faults)
    complete = sum(len(faults) == len(FAULTS[site.call]) for site, faults in found.items())
    pairs = sum(len(FAULTS[point.call]) for point in hits)
    yield f"\n{complete} of {len(found)} call sites met every fault that applies to them"
    yield f"{sum(map(len, hits.values())):,} of {pairs:,} pairs of a fault and a path to a call were tried"
