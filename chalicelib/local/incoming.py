"""An HTTP request on its way in, to the API or the site."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import unquote_to_bytes


class Incoming(NamedTuple):
    method: str
    path: bytes  # with its escapes undone
    query: str
    headers: dict[str, str]  # by lower-case name
    peer: str
    body: bytes = b""

    @classmethod
    def of(cls, scope: Mapping[str, Any]) -> Incoming:
        """Make a request from an ASGI scope. The body is read later."""
        headers: dict[str, str] = {}
        for raw_name, raw_value in scope["headers"]:
            name, value = raw_name.decode("latin-1"), raw_value.decode("latin-1")
            headers[name] = f"{headers[name]}, {value}" if name in headers else value
        peer = scope["client"][0] if scope["client"] else ""
        # Append the peer, as API Gateway does. Otherwise two proxies on one machine would count as one, and a forged
        # entry would be taken for the second.
        headers["x-forwarded-for"] = ", ".join(filter(None, (headers.get("x-forwarded-for"), peer)))
        path = unquote_to_bytes(scope["raw_path"])
        if path.startswith(b"//"):  # a client's base address may end in a slash
            path = b"/" + path.lstrip(b"/")
        return cls(scope.get("method", "GET"), path, scope["query_string"].decode("latin-1"), headers, peer)
