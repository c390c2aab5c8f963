"""Logs as one JSON object a line, so that no text can pass itself off as another entry."""

from __future__ import annotations

import json
import logging
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "message": record.getMessage(),
            "request_id": request_id.get(),
        }
        if record.exc_info and record.exc_info[1]:
            entry["errors"] = _describe(record.exc_info[1])
        return json.dumps(entry)


def _describe(error: BaseException) -> list[dict[str, object]]:
    """The type and traceback of an error and its causes. Messages are left out: they can quote a key or an address."""
    frames = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in traceback.extract_tb(error.__traceback__)]
    return [{"type": type(error).__name__, "frames": frames}, *(_describe(error.__cause__) if error.__cause__ else [])]


def configure_logging(level: int = logging.INFO) -> None:
    """Send this package's logs to standard error."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logger = logging.getLogger(__package__)
    logger.handlers = [handler]
    logger.setLevel(level)
    logger.propagate = False
