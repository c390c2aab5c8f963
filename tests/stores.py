"""The `store` fixture: a test that uses it runs once on SQLite and once on DynamoDB (moto, in process)."""

import threading
import uuid

import pytest

from chalicelib.store.dynamodb import DynamoStore, create_table
from chalicelib.store.sqlite import SqliteStore
from tools.faults.stores import quick_moto

__all__ = ["dynamodb_client", "dynamodb_store", "dynamodb_table", "sqlite_store", "store"]


@pytest.fixture(scope="session")
def dynamodb_client():
    import boto3
    from moto.dynamodb.responses import DynamoHandler

    # moto checks a condition and writes in two steps, so without this lock a race can have two winners.
    lock, call_action = threading.Lock(), DynamoHandler.call_action

    def one_at_a_time(handler):
        with lock:
            return call_action(handler)

    with pytest.MonkeyPatch.context() as patch, quick_moto():
        patch.setattr(DynamoHandler, "call_action", one_at_a_time)
        patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        yield boto3.client("dynamodb", "us-east-1", aws_access_key_id="testing", aws_secret_access_key="testing")


@pytest.fixture
def dynamodb_table(dynamodb_client):
    name = f"kingscourt-{uuid.uuid4().hex}"
    create_table(dynamodb_client, name)
    yield name
    dynamodb_client.delete_table(TableName=name)


@pytest.fixture
def dynamodb_store(dynamodb_client, dynamodb_table):
    return DynamoStore(dynamodb_table, dynamodb_client)


@pytest.fixture
def sqlite_store(tmp_path):
    opened = SqliteStore(tmp_path / "store.sqlite3")
    yield opened
    opened.close()


@pytest.fixture(params=["sqlite", "dynamodb"])
def store(request):
    return request.getfixturevalue(f"{request.param}_store")
