"""The services on AWS, made from the stack's environment variables. None of them connects before it is used."""

from __future__ import annotations

import os
from dataclasses import replace
from datetime import timedelta
from functools import cached_property
from threading import Semaphore
from typing import TYPE_CHECKING, Any, Self

from chalice.app import Chalice

from ..api import create_app
from ..effort import Effort
from ..jobs.services import Services
from ..mailers import SesMailer, SmtpMailer
from ..players.vault import KmsVault
from ..sdk import LazyClient
from ..settings import PREFIX, Settings
from ..store.dynamodb import DynamoStore
from ..uptime import Heartbeat
from .gateway import PlayFirst
from .queues import Queues
from .sockets import GatewaySockets, client_for

if TYPE_CHECKING:
    from mypy_boto3_apigatewaymanagementapi import ApiGatewayManagementApiClient

    from .background import Background

RESOURCES = ("TABLE", "KEY", "QUEUE", "SLOW_QUEUE", "MAIL_SET", "SOCKET_API")  # each is named by KINGSCOURT_<NAME>
WORKERS = f"{PREFIX}WORKERS"  # how many slow workers there can be at once
LONGEST_GAP = timedelta(minutes=3)  # between beats: a sweep that is late or lost is no outage


def has_stack() -> bool:
    return bool(os.environ.get(f"{PREFIX}TABLE"))


def on_lambda() -> bool:
    return "AWS_LAMBDA_FUNCTION_NAME" in os.environ


class Stack:
    """The services that the stack's Lambda functions share, and an entry point for each function."""

    def __init__(self, services: Services, queues: Queues, socket_api: ApiGatewayManagementApiClient) -> None:
        self._queues = queues
        self._sockets = GatewaySockets(socket_api, services.store, services.settings.public_url, services.clock)
        self._services = replace(services, sockets=self._sockets, heartbeat=Heartbeat(services.store, LONGEST_GAP))
        self._for_callers = replace(self._services, store=queues.fed_by(services.store, timedelta()))

    @classmethod
    def from_env(cls) -> Self:
        table, key, queue, slow_queue, mail_set, socket_api = (os.environ[PREFIX + name] for name in RESOURCES)
        settings = Settings.from_env()
        services = Services(
            store=DynamoStore(table),
            settings=settings,
            on_aws=True,
            vault=KmsVault(key),
            mailer=SmtpMailer(settings.smtp_url) if settings.smtp_url else SesMailer(configuration_set=mail_set),
            effort=Effort(),
            searches=Semaphore(1),  # Lambda shows two cores, but gives the time of one
        )
        sqs = LazyClient.of("sqs", attempts=2)  # a player may be waiting, and the sweep will try again
        return cls(services, Queues(queue, slow_queue, services.clock, sqs), client_for(socket_api))

    def api(self) -> Chalice:
        return PlayFirst.create(self._for_callers)

    def whole_api(self) -> Chalice:
        """The app with every route loaded, for Chalice's own tools, which look a route up before they call the app."""
        return create_app(self._for_callers)

    def answer_socket(self, event: dict[str, Any]) -> dict[str, int]:
        from .socket_events import answer

        return answer(self._for_callers, self._sockets, event)

    @cached_property
    def background(self) -> Background:
        from ..features.llm.call_queue import share_of
        from .background import Background

        workers = os.environ.get(WORKERS)
        calls_at_once = share_of(int(workers)) if workers else None
        return Background(replace(self._services, calls_at_once=calls_at_once), self._queues)
