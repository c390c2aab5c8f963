"""Sending to the sockets that API Gateway holds. It has no broadcast, so each takes a request of its own."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable, Mapping
from contextvars import copy_context
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, cast

from ..features.live.connection import load_connections
from ..sdk import LazyClient
from ..store import Store, StoreUnavailableError

if TYPE_CHECKING:
    from mypy_boto3_apigatewaymanagementapi import ApiGatewayManagementApiClient

log = logging.getLogger(__name__)

STAGE = "ws"  # a WebSocket API has no paths, so its stage is the path that CloudFront passes on
SIDE_BY_SIDE = 10  # as many connections as botocore keeps
# A socket is noted during its $connect, and until that returns API Gateway says that it is gone.
OPENING = timedelta(seconds=15)


class GatewaySockets:
    def __init__(
        self, client: ApiGatewayManagementApiClient, store: Store, public_url: str, clock: Callable[[], datetime]
    ) -> None:
        self.store = store
        self._client, self._public_url, self._clock = client, public_url, clock

    def address(self, host: str | None) -> str:
        return f"ws{self._public_url.removeprefix('http')}/{STAGE}"

    def send(self, messages: Mapping[str, str]) -> list[str]:
        from concurrent.futures import ThreadPoolExecutor

        def post(socket_id: str) -> bool:
            data = messages[socket_id].encode()
            return _is_gone(lambda: self._client.post_to_connection(ConnectionId=socket_id, Data=data))

        with ThreadPoolExecutor(SIDE_BY_SIDE) as pool:
            posts = {socket_id: pool.submit(copy_context().run, post, socket_id) for socket_id in messages}
        return self._past_opening([socket_id for socket_id, gone in posts.items() if gone.result()])

    def close(self, socket_id: str) -> None:
        _is_gone(lambda: self._client.delete_connection(ConnectionId=socket_id))

    def _past_opening(self, socket_ids: list[str]) -> list[str]:
        try:
            connections = load_connections(self.store, socket_ids)
        except StoreUnavailableError:
            return []
        return [each.listener.socket_id for each in connections if each.opened_at + OPENING <= self._clock()]


def client_for(api_id: str) -> ApiGatewayManagementApiClient:
    """A client for one WebSocket API. On AWS each API has its own host; an emulator serves each under a path."""
    if emulator := os.environ.get("AWS_ENDPOINT_URL"):
        api = f"{emulator}/_aws/execute-api/{api_id}"
    else:
        api = f"https://{api_id}.execute-api.{os.environ.get('AWS_REGION')}.amazonaws.com"
    # A player is waiting. The second attempt is for a kept connection that died while Lambda was frozen.
    client = LazyClient.of("apigatewaymanagementapi", attempts=2, read_timeout=1, endpoint_url=f"{api}/{STAGE}")
    return cast("ApiGatewayManagementApiClient", client)


def _is_gone(call: Callable[[], object]) -> bool:
    """Make a call about a socket, and return whether the socket is gone. Any other failure is only logged."""
    from botocore.exceptions import BotoCoreError, ClientError

    try:
        call()
    except ClientError as error:
        status = error.response.get("ResponseMetadata", {}).get("HTTPStatusCode")
        if status == 410:
            return True
        # A refused permission would leave every player polling, and nobody would notice.
        log.log(logging.ERROR if status == 403 else logging.WARNING, "API Gateway answered %s for a socket", status)
    except BotoCoreError as error:
        log.warning("API Gateway did not answer for a socket: %s", type(error).__name__)
    return False
