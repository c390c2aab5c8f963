"""The engine over UGI, the Universal Game Interface. Black is p1.

A command that cannot be obeyed changes nothing, and is answered by `info string` and the reason.
"""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from ...rules.kings_court import BLACK, START, Position
from ...rules.kings_court.moves import generate
from .analysis import MOST_MS, MOST_NODES, Analysis, Limits
from .searcher import MAX_TABLE_BYTES, new_searcher

DEFAULT_THINK_MS = 2500
MAX_HASH_MB = 1024
MAX_PERFT_DEPTH = 64
MOVES_TO_GO = 25  # how many more moves a clock is assumed to have to last

_CLOCKS = ("p1time", "p2time", "p1inc", "p2inc")
_LARGEST = {"nodes": MOST_NODES, "depth": 1000, "movestogo": 1000, **dict.fromkeys(("movetime", *_CLOCKS), MOST_MS)}


class UgiSession:
    """Obeys commands in order. A search runs in its own thread, so that `stop` and `isready` are heard."""

    def __init__(self, write: Callable[[str], None]) -> None:
        self._write, self._writing = write, threading.Lock()
        self._position = START
        self._searcher = new_searcher()
        self._worker: threading.Thread | None = None
        self._stopped = threading.Event()
        self._endless = False
        self._commands: dict[str, Callable[[list[str]], None]] = {
            "ugi": self._introduce,
            "isready": lambda _: self._say("readyok"),
            "uginewgame": self._new_game,
            "setoption": self._set_option,
            "position": self._set_position,
            "go": self._go,
            "stop": lambda _: self._stop(),
            "query": self._query,
        }

    def run(self, lines: Iterable[str]) -> None:
        """Until `quit`, which stops a search, or the end of the input, which lets a bounded one finish."""
        try:
            for command, *words in filter(None, map(str.split, lines)):
                if command == "quit":
                    return
                self._obey(command, words)
            self._finish()
        finally:
            self._stop()

    def _obey(self, command: str, words: list[str]) -> None:
        try:
            if command not in self._commands:
                raise ValueError(f"Unknown command {command[:40]!a}")
            self._commands[command](words)
        except (ValueError, MemoryError) as error:
            self._say(f"info string {error}")

    def _say(self, line: str) -> None:
        with self._writing:
            self._write(line)

    def _introduce(self, _: list[str]) -> None:
        self._say("id name Kings Court")
        self._say("id author The Kings Court project")
        self._say(f"option name Hash type spin default {MAX_TABLE_BYTES >> 20} min 1 max {MAX_HASH_MB}")
        self._say("ugiok")

    def _new_game(self, _: list[str]) -> None:
        self._finish()
        self._searcher.forget()
        self._position = START

    def _set_option(self, words: list[str]) -> None:
        match [word.lower() for word in words]:
            case ["name", "hash", "value", value]:
                megabytes = _number("Hash", value, 1, MAX_HASH_MB)
                self._finish()
                self._searcher = new_searcher(megabytes << 20)
            case _:
                raise ValueError("Expected setoption name Hash value MEGABYTES")

    def _set_position(self, words: list[str]) -> None:
        end = words.index("moves") if "moves" in words else len(words)
        match words[:end]:
            case ["startpos"]:
                position = START
            case ["fen", *fields]:
                position = Position.parse(" ".join(fields))
            case _:
                raise ValueError("Expected position startpos or position fen POSITION, then any moves")
        for move in words[end + 1 :]:
            position = position.play(move)
        self._position = position

    def _query(self, words: list[str]) -> None:
        result = self._position.result()
        match words:
            case ["p1turn"]:
                answer = str(self._position.turn is BLACK).lower()
            case ["gameover"]:
                answer = str(result is not None).lower()
            case ["result"]:
                answer = {"1-0": "p1win", "0-1": "p2win", "1/2-1/2": "draw"}[str(result)] if result else "none"
            case _:
                raise ValueError("Expected query p1turn, gameover or result")
        self._say(f"response {answer}")

    def _go(self, words: list[str]) -> None:
        if words[:1] == ["perft"]:
            work = partial(self._perft, self._position, _number("perft", " ".join(words[1:]), 0, MAX_PERFT_DEPTH))
        else:
            work = partial(self._think, self._position, _read_go(words))
        self._finish()
        self._endless = "infinite" in words
        self._stopped.clear()
        self._searcher.interrupt(False)
        self._worker = threading.Thread(target=work)
        self._worker.start()

    def _perft(self, position: Position, depth: int) -> None:
        total = self._searcher.perft(position, depth)
        self._say("info string The count was stopped" if total is None else f"nodes {total}")

    def _think(self, position: Position, given: dict[str, int]) -> None:
        began = time.monotonic()

        def inform(analysis: Analysis) -> None:
            self._say(_info(analysis, time.monotonic() - began))

        analysis = self._searcher.search(position, Limits() if self._endless else _limits(position, given), inform)
        inform(analysis)
        if self._endless:
            self._stopped.wait()
        self._say(f"bestmove {analysis.best_move or 'none'}")

    def _stop(self) -> None:
        self._searcher.interrupt(True)
        self._stopped.set()
        if self._worker:
            self._worker.join()

    def _finish(self) -> None:
        """Wait for the search, or stop it if it would never end."""
        if self._endless:
            self._stop()
        elif self._worker:
            self._worker.join()


def _number(name: str, text: str, least: int, most: int) -> int:
    with suppress(ValueError):
        if least <= int(text) <= most:
            return int(text)
    raise ValueError(f"{name} must be a whole number from {least} to {most}")


def _read_go(words: Sequence[str]) -> dict[str, int]:
    given = {}
    rest = (word for word in words if word != "infinite")
    for name in rest:
        if name not in _LARGEST:
            raise ValueError(f"Unknown limit {name[:40]!a}")
        least = -_LARGEST[name] if name in _CLOCKS else 0 if name == "movetime" else 1  # a clock may be overdrawn
        given[name] = _number(name, next(rest, ""), least, _LARGEST[name])
    return given


def _limits(position: Position, given: dict[str, int]) -> Limits:
    side = "p1" if position.turn is BLACK else "p2"
    times: list[float] = [given["movetime"]] if "movetime" in given else []
    if (left := given.get(f"{side}time")) is not None:
        times.append(min(left / given.get("movestogo", MOVES_TO_GO) + given.get(f"{side}inc", 0) * 0.8, left / 2))
    if not times and ("nodes" in given or "depth" in given):
        return Limits(nodes=given.get("nodes"), depth=given.get("depth"))
    limits = Limits.within(min(times, default=DEFAULT_THINK_MS), nodes=given.get("nodes"))
    return replace(limits, depth=1 if _is_forced(position) else given.get("depth"))


def _is_forced(position: Position) -> bool:
    moves = generate(position.discs(position.turn), position.discs(position.turn.opponent))
    return len(list(islice(moves, 2))) == 1


def _info(analysis: Analysis, seconds: float) -> str:
    score = f"cp {analysis.score}" if analysis.win_in is None else f"mate {analysis.win_in}"
    speed = f"nodes {analysis.nodes} time {seconds * 1000:.0f} nps {analysis.nodes / max(seconds, 1e-6):.0f}"
    line = ["pv", *map(str, analysis.line)] if analysis.line else []
    return " ".join([f"info depth {analysis.depth} score {score} {speed}", *line])


def _write(line: str) -> None:
    with suppress(BrokenPipeError):  # the other side has gone, and the input is about to end
        sys.stdout.buffer.write(f"{line}\n".encode(errors="replace"))
        sys.stdout.buffer.flush()


def main() -> None:
    """Speak UGI on standard input and output."""
    with suppress(KeyboardInterrupt):
        UgiSession(_write).run(line.decode("utf-8-sig", errors="replace") for line in sys.stdin.buffer)


if __name__ == "__main__":
    main()
