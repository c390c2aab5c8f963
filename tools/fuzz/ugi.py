"""A UGI session answers any line with lines of its protocol, and goes on working."""

import re
import threading
from collections.abc import Iterator
from random import Random
from unittest.mock import patch

from chalicelib.engine.kings_court.ugi import UgiSession

from .inputs import GAMES, any_position, damage, game, require, trying
from .parsers import LONGEST_TEXT, require_fit_to_show

_LIMITS = ("movetime", "depth", "nodes", "p1time", "p2time", "p1inc", "p2inc", "movestogo", "perft")
_PLAIN = ("ugi", "isready", "uginewgame", "stop", "go infinite", "query p1turn", "query gameover", "query result")
_WORDS = tuple(f" {word} " for word in (*_LIMITS, "infinite", "moves", "fen", "startpos", "name", "value", "c1xc3"))
_REPLY = re.compile(r"(id|option|info|response|nodes|bestmove) .+|ugiok|readyok")
# A small table, since clearing one is most of a case's time.
_OPENING = ("setoption name Hash value 1",)
_CLOSING = ("position startpos moves c1xc3", "go perft 1")


def _command(rng: Random) -> str:
    moves = " ".join(map(str, game(rng.randrange(GAMES))[1][: rng.randrange(12)]))
    limits = " ".join(
        f"{name} {rng.choice((-1, 0, 1, 2, 64, 2**63, 10**12))}" for name in rng.sample(_LIMITS, rng.randrange(3))
    )
    return rng.choice(
        (
            rng.choice(_PLAIN),
            f"position startpos moves {moves}",
            f"position fen {any_position(rng)}",
            f"setoption name Hash value {rng.choice((0, 1, 2, 1025))}",
            f"go {limits}",
        )
    )


def session(rng: Random) -> str:
    sent = [damage(rng, _command(rng), _WORDS, LONGEST_TEXT) for _ in range(rng.randint(1, 8))]
    said: list[str] = []
    crashes: list[threading.ExceptHookArgs] = []

    def lines() -> Iterator[str]:
        yield from _OPENING
        for line in sent:
            yield from (line, "stop")
        yield from _CLOSING

    with trying(sent), patch.object(threading, "excepthook", crashes.append):
        UgiSession(said.append).run(lines())
        require(not crashes, f"no search crashes: {crashes}")
        require(all(_REPLY.fullmatch(line) and line.isprintable() for line in said), "every reply is a line of UGI")
        refusals = [line for line in said if line.startswith("info string")]
        for refusal in refusals:
            require_fit_to_show(refusal)
        require(said[-1] == f"nodes {game(0)[0][0].play('c1xc3').perft(1)}", "the session still works")
    return "searched" if any(line.startswith("bestmove") for line in said) else "refused" if refusals else "obeyed"
