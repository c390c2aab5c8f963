"""The threads that answer requests. Handing over through `run_in_executor` would be a tenth of a poll's cost."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

Value = TypeVar("Value")


class RequestThreads:
    """A thread is started only when all are busy, so a quiet site keeps using one whose memory is warm."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._started = self._unfinished = 0  # counted on the event loop's thread alone
        self._waiting: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]] | None] = SimpleQueue()

    def run(self, work: Callable[[], Value]) -> asyncio.Future[Value]:
        future: asyncio.Future[Value] = asyncio.get_running_loop().create_future()
        self._unfinished += 1
        if self._started < min(self._unfinished, self._most):
            threading.Thread(target=self._serve, name=f"request-{self._started}", daemon=True).start()
            self._started += 1
        self._waiting.put((work, future))
        return future

    def stop(self) -> None:
        """Each thread ends when it has nothing left to do."""
        for _ in range(self._started):
            self._waiting.put(None)

    def _serve(self) -> None:
        for work, future in iter(self._waiting.get, None):
            settle: Callable[[Any], None] = future.set_result
            try:
                outcome = None if future.cancelled() else work()
            except Exception as error:  # noqa: BLE001 - it is raised again where the future is awaited
                settle, outcome = future.set_exception, error
            with suppress(RuntimeError):  # the server has stopped, and closed its loop
                future.get_loop().call_soon_threadsafe(self._finish, future, settle, outcome)

    def _finish(self, future: asyncio.Future[Any], settle: Callable[[Any], None], outcome: object) -> None:
        self._unfinished -= 1
        if not future.cancelled():
            settle(outcome)
