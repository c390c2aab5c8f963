"""Check under qemu-user that an aarch64 build of the kernel finds exactly what this machine's does."""

from __future__ import annotations

import argparse
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from chalicelib.engine import build
from chalicelib.engine.kings_court import native
from chalicelib.engine.kings_court.searcher import board_of

from .bench import CROWDED, sample_game

TABLE_BYTES = 1 << 20


def found_here(boards: Sequence[native.Board], nodes: int) -> list[list[int]]:
    search = native.Search(native.installed_kernel() or sys.exit("The kernel could not be compiled."), TABLE_BYTES)
    found = []
    for board in boards:
        report = search.run(board, native.KernelLimits(nodes))
        line = [
            part for move in report.line[: report.length] for part in (move.origin, move.destination, move.captured)
        ]
        found.append([search.perft(board, 2) or 0, report.nodes, report.depth, report.score, *line])
    return found


def found_on_arm(compiler: Sequence[str], boards: Sequence[native.Board], nodes: int) -> list[list[int]]:
    with tempfile.TemporaryDirectory() as scratch:
        program, driver = Path(scratch, "search"), Path(__file__).with_suffix(".c")
        objects = build.compile_objects(
            compiler, Path(scratch), "aarch64", flags=build.STRICT_FLAGS, sources=[native.SOURCES]
        )
        subprocess.run([*compiler, "-static", "-I", native.SOURCES, driver, *objects, "-o", program], check=True)
        asked = "".join(f"{board.mine} {board.theirs} {board.quiet} {nodes}\n" for board in boards)
        command = ["qemu-aarch64", str(program), str(native.NETWORK), str(TABLE_BYTES)]
        answers = subprocess.run(command, input=asked, stdout=subprocess.PIPE, text=True, check=True).stdout
    return [list(map(int, answer.split())) for answer in answers.splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cc", default="aarch64-linux-gnu-gcc", help="the command of a compiler for aarch64 Linux")
    parser.add_argument("--nodes", type=int, default=3000, help="for each search")
    args = parser.parse_args()
    positions = [*sample_game(12), CROWDED]
    boards = list(map(board_of, positions))
    try:
        emulated = found_on_arm(shlex.split(args.cc), boards, args.nodes)
    except FileNotFoundError as error:
        sys.exit(f"{error.filename} is missing: apt-get install qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross")
    except subprocess.CalledProcessError as error:
        sys.exit(error.stderr or str(error))
    for position, here, there in zip(positions, found_here(boards, args.nodes), emulated, strict=True):
        if here != there:
            sys.exit(f"aarch64 differs at {position}: {there}, against {here} here")
    print(f"aarch64 finds the same in {len(positions)} searches of {args.nodes:,} nodes")


if __name__ == "__main__":
    main()
