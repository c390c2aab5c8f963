"""Time the kernel's builds side by side: AVX2, native 128-bit vectors, and WebAssembly in Chromium.

They take turns on each position, a position counts with its best time, and all must find the same.
"""

from __future__ import annotations

import argparse
import sys
import time
from collections.abc import Callable, Mapping, Sequence

from playwright.sync_api import Browser, sync_playwright

from chalicelib.engine.kings_court import native
from chalicelib.engine.kings_court.searcher import board_of
from chalicelib.rules.kings_court import Position
from tests.browser.conftest import FLAGS, chromium_path

from .bench import sample_game
from .harness import open_harness

TABLE_BYTES = 16 << 20

Found = tuple[int, int, int]
"""The nodes, the depth and the score."""
Build = Callable[[Position, int], tuple[Found, float]]
"""Searches so many nodes with an empty table, and says how many seconds that took."""

SEARCH = """([position, most, tableBytes]) => {
    kernel.start(tableBytes);
    const began = performance.now();
    const {nodes, depth, lines} = kernel.search(position, most);
    return [[nodes, depth, lines[0].score], (performance.now() - began) / 1000];
}"""


def native_build(kernel: native.Kernel, *, portable: bool) -> Build:
    search = native.Search(kernel, TABLE_BYTES, portable=portable)

    def run(position: Position, nodes: int) -> tuple[Found, float]:
        search.forget()
        began = time.perf_counter()
        report = search.run(board_of(position), native.KernelLimits(nodes))
        return (report.nodes, report.depth, report.score), time.perf_counter() - began

    return run


def browser_build(browser: Browser) -> Build:
    page = open_harness(browser)

    def run(position: Position, nodes: int) -> tuple[Found, float]:
        (searched, depth, score), seconds = page.evaluate(SEARCH, [str(position), nodes, TABLE_BYTES])
        return (searched, depth, score), seconds

    return run


def compare(builds: Mapping[str, Build], positions: Sequence[Position], nodes: int, rounds: int) -> None:
    total_nodes, seconds = 0, dict.fromkeys(builds, 0.0)
    for position in positions:
        runs = [{name: build(position, nodes) for name, build in builds.items()} for _ in range(rounds)]
        found = {result for each in runs for result, _ in each.values()}
        if len(found) > 1:
            sys.exit(f"The builds differ at {position}: {runs}")
        total_nodes += found.pop()[0]
        for name in builds:
            seconds[name] += min(each[name][1] for each in runs)
    first = next(iter(seconds.values()))
    for name, taken in seconds.items():
        print(f"{name:32} {total_nodes / taken:10,.0f} nodes a second {first / taken:5.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, default=100_000, help="for each search")
    parser.add_argument("--every", type=int, default=24, help="take every so-manyth position of a game")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    kernel = native.installed_kernel() or sys.exit("The kernel could not be compiled.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS)  # type: ignore[no-untyped-call]
        builds = {
            "Native, AVX2 if there is any": native_build(kernel, portable=False),
            "Native, 128 bits": native_build(kernel, portable=True),
            f"Chromium {browser.version}": browser_build(browser),
        }
        compare(builds, sample_game(args.every), args.nodes, args.rounds)


if __name__ == "__main__":
    main()
