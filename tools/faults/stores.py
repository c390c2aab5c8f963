"""An empty store of either kind for the simulation."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from copy import copy
from functools import cache
from operator import attrgetter
from typing import Any
from unittest.mock import patch

from chalicelib.store.backup import Scannable
from chalicelib.store.dynamodb import DynamoStore, create_table
from chalicelib.store.sqlite import SqliteStore


@contextmanager
def empty_store(kind: str) -> Iterator[Scannable]:
    """SQLite is in memory, which one thread's single connection allows. DynamoDB is moto, in this process."""
    if kind == "sqlite":
        with closing(SqliteStore(":memory:", clock=lambda: 0)) as store:  # it drops nothing by the real date
            yield store
        return
    import boto3

    settings = {name: value for name, value in os.environ.items() if not name.startswith("AWS_")}
    with ExitStack() as stack:
        stack.enter_context(patch.dict(os.environ, settings | {"AWS_EC2_METADATA_DISABLED": "true"}, clear=True))
        stack.enter_context(quick_moto())
        client = boto3.client("dynamodb", "us-east-1", aws_access_key_id="testing", aws_secret_access_key="testing")  # noqa: S106
        create_table(client, "simulation")
        yield DynamoStore("simulation", client)


@contextmanager
def quick_moto() -> Iterator[None]:
    """moto's `mock_aws`, without the work that makes each call to DynamoDB slower as the table grows.

    The answers are the same for a table that has two string keys and whose items are only ever replaced whole.
    """
    from moto import mock_aws
    from moto.core import responses, utils
    from moto.dynamodb.models.table import Table

    def share_items(table: Table, _memo: object) -> Table:
        """moto copies the table before each transaction, in case it must roll back."""
        copied = copy(table)
        copied.items = table.items.copy()
        copied.items.update((key, partition.copy()) for key, partition in table.items.items())
        return copied

    def all_items(table: Table) -> list[Any]:
        """moto sorts the whole table for each query, with comparisons written in Python."""
        items = (item for partition in table.items.values() for item in partition.values())
        return sorted(items, key=attrgetter("hash_key.value", "range_key.value"))

    with (
        patch.multiple(Table, __deepcopy__=share_items, all_items=all_items, create=True),
        patch.object(responses, "method_names_from_class", cache(utils.method_names_from_class)),
        mock_aws(),
    ):
        yield
