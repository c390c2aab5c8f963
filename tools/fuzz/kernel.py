"""The kernel, built with AddressSanitizer and UBSan, on whatever the rules allow. The rules check its answers."""

import ctypes
import math
import os
import struct
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import IO, TypeVar, cast

from chalicelib.engine import build
from chalicelib.engine.court.native import Strategy, situation_of
from chalicelib.engine.kings_court import native
from chalicelib.engine.kings_court.analysis import WIN
from chalicelib.engine.kings_court.searcher import board_of, route
from chalicelib.games import GAMES
from chalicelib.rules.game import SeatView

from .inputs import FaultError, any_match, any_position, require, trying

Answer = TypeVar("Answer", native.Report, Strategy, ctypes.c_int64)

DRIVER = Path(__file__).with_name("driver.c")
MANY_PLAYOUTS = 60_000  # enough for the tree's slots to collide


def compile_driver(folder: Path) -> Path:
    compiler = build.compilers()[0]
    checks = "undefined" if "ziglang" in compiler else "address,undefined"  # Zig brings no address sanitizer
    flags = ["-O1", "-g1", f"-fsanitize={checks}", "-fno-sanitize-recover=all"]
    objects = build.compile_objects(compiler, folder, flags=flags)
    headers = [f"-I{kernel}" for kernel in build.SOURCES]
    subprocess.run([*compiler, *flags, *headers, DRIVER, *objects, "-o", folder / "driver"], check=True)
    return folder / "driver"


class Driver:
    """The driver's process. One that a sanitizer has ended is started again for the next case."""

    def __init__(self, program: Path) -> None:
        self._program = program
        self._process: subprocess.Popen[bytes] | None = None

    def send(self, request: bytes) -> None:
        if self._process is None:
            environment = os.environ | {"ASAN_OPTIONS": "detect_leaks=0"}  # that needs ptrace, which containers deny
            pipe = subprocess.PIPE
            self._process = subprocess.Popen([self._program], stdin=pipe, stdout=pipe, stderr=pipe, env=environment)
            request = native.NETWORK.read_bytes() + request
        stream = cast(IO[bytes], self._process.stdin)
        with suppress(BrokenPipeError):  # `receive` says why
            stream.write(request)
            stream.flush()

    def receive(self, kind: type[Answer]) -> Answer:
        raw = self._process.stdout.read(ctypes.sizeof(kind)) if self._process and self._process.stdout else b""
        if len(raw) < ctypes.sizeof(kind):
            raise FaultError(f"the kernel stopped:\n{self.close()}")
        return kind.from_buffer_copy(raw)

    def close(self) -> str:
        """What it wrote to standard error."""
        process, self._process = self._process, None
        return process.communicate()[1].decode(errors="replace") if process else ""


@contextmanager
def sanitized() -> Iterator[Callable[[Random], str]]:
    with TemporaryDirectory() as folder:
        driver = Driver(compile_driver(Path(folder)))
        try:
            yield lambda rng: rng.choice((kings_court, court))(rng, driver)
        finally:
            driver.close()


def _limits(rng: Random) -> native.KernelLimits:
    return native.KernelLimits(
        nodes=rng.choice((1, 2, 100, 100, 1000, 5000)),
        seconds=rng.choice((0, 0, 0, 1e-9, 1e9)),
        depth=rng.choice((0, 0, 1, 3, 1000)),
        noise=rng.choice((0, 2, 200)),
        seed=rng.getrandbits(64),
        root_noise=rng.choice((0, 20)),
    )


def kings_court(rng: Random, driver: Driver) -> str:
    first = any_position(rng)
    after = first.play(rng.choice(legal)) if (legal := first.legal_moves()) else first
    positions = [first, rng.choice((first, after, any_position(rng)))]
    depth = rng.choice((0, 1, 1, 2 if all(position.perft(1) < 40 for position in positions) else 1))
    setup = (rng.choice((0, 1, 64, 1000, 1 << 16)), rng.randrange(2), rng.random() < 0.1, rng.random() < 0.2, depth)
    with trying((positions, setup)):
        searches = b"".join(bytes(board_of(position)) + bytes(_limits(rng)) for position in positions)
        driver.send(b"K" + struct.pack("5i", *setup) + searches)
        answers = [(driver.receive(native.Report), driver.receive(ctypes.c_int64).value) for _ in positions]
        for position, (report, total) in zip(positions, answers, strict=True):
            require(total == position.perft(depth), "perft agrees with the rules")
            require(abs(report.score) <= WIN and 0 <= report.length <= native.MAX_PLY, "the report is in range")
            if position.legal_moves():
                require(report.length, "there is a best move")
                now = position
                for move in report.line[: report.length]:
                    now = now.play(route(now, move.origin, move.destination, move.captured))
    return "Kings Court"


def court(rng: Random, driver: Driver, playouts: int = 0) -> str:
    match, history = any_match(rng)
    rules, seat = GAMES["court"].rules, rng.choice(match.seats)
    legal, contenders = rules.legal_moves(match, seat), rng.sample(match.seats, rng.randint(1, len(match.seats)))
    view = SeatView("court", seat, rules.view(match, seat), legal, match.scores(), contenders, history)
    playouts = playouts or (MANY_PLAYOUTS if rng.random() < 0.005 else rng.choice((0, 1, 16, 400)))
    with trying((match, seat, contenders, playouts)):
        driver.send(b"C" + bytes(situation_of(view)) + struct.pack("=Qi", rng.getrandbits(64), playouts))
        searched, solved = driver.receive(Strategy), driver.receive(Strategy)
        require(searched.count and sum(searched.by_pick().values()) == playouts, "every playout is counted")
        for strategy in (searched, solved):
            require(set(strategy.by_pick()) <= set(legal), "every pick is legal")
            require(all(map(math.isfinite, strategy.weights)) and -1e-6 < strategy.worth < 1 + 1e-6, "it is in range")
    return "Court, solved" if solved.count else "Court"
