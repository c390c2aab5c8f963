"""Clients of AWS, made when they are first used. Loading the SDK is most of a cold start."""

from __future__ import annotations

import threading
from dataclasses import dataclass
from functools import cache
from typing import Any

_making = threading.Lock()


@dataclass
class LazyClient:
    """A botocore client that is created at its first use, with short timeouts and few retries.

    botocore's defaults (60 s, ten attempts) would outlast API Gateway's 29 s, and a caller would get no 503.
    """

    _service: str
    _attempts: int
    _read_timeout: float
    _endpoint_url: str | None
    _client: Any = None

    @classmethod
    def of(cls, service: str, *, attempts: int, read_timeout: float = 2, endpoint_url: str | None = None) -> Any:
        """A lazy client of `service`. It is typed as Any, so that the caller can give it the real client's type."""
        return cls(service, attempts, read_timeout, endpoint_url)

    def __getattr__(self, operation: str) -> Any:
        with _making:
            self._client = self._client or self._make()
        return getattr(self._client, operation)

    def _make(self) -> Any:
        from botocore.config import Config
        from botocore.session import get_session

        session: Any = get_session()
        session.register_component("data_loader", _loader())
        retries: Any = {"mode": "standard", "total_max_attempts": self._attempts}
        config = Config(connect_timeout=1, read_timeout=self._read_timeout, retries=retries)
        return session.create_client(self._service, endpoint_url=self._endpoint_url, config=config)


@cache
def _loader() -> object:
    """The botocore loader that all clients share, so that the large list of endpoints is parsed once."""
    from botocore.loaders import create_loader

    return create_loader()
