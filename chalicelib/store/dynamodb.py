"""The production store: one DynamoDB table, with no index."""

from __future__ import annotations

import random
import time
from collections.abc import Iterator, Sequence
from typing import Any

from ..sdk import LazyClient
from .base import FORMAT, Check, ConflictError, Delete, Expect, Item, Key, Put, StoreUnavailableError, Write
from .encoding import can_be_key, decode, encode, range_is_empty, require_known_format

MOST_KEYS_A_BATCH = 100
PAUSES_FOR_UNPROCESSED_KEYS = (0.02, 0.05, 0.1, 0.2, 0.4)

Json = dict[str, Any]


class DynamoStore:
    """Each operation is one call, unless DynamoDB pages or throttles it. `client` is a low-level boto3 client."""

    def __init__(self, table_name: str, client: Any = None) -> None:
        self._table = table_name
        self._client = client or LazyClient.of("dynamodb", attempts=3)

    def get(self, keys: Sequence[Key]) -> list[Item | None]:
        wanted = [key for key in dict.fromkeys(keys) if can_be_key(*key)]
        found: dict[Key, Item] = {}
        for start in range(0, len(wanted), MOST_KEYS_A_BATCH):
            found |= {item.key: item for item in self._get_batch(wanted[start : start + MOST_KEYS_A_BATCH])}
        return [found.get(key) for key in keys]

    def range(self, partition: str, prefix: str = "", *, after: str | None = None, limit: int) -> list[Item]:
        if range_is_empty(partition, prefix, after, limit):
            return []
        query: Json = {"KeyConditionExpression": "pk = :pk", "ExpressionAttributeValues": {":pk": {"S": partition}}}
        if prefix:
            query["KeyConditionExpression"] += " AND begins_with(sk, :prefix)"
            query["ExpressionAttributeValues"][":prefix"] = {"S": prefix}
        if after and after >= prefix:
            query["ExclusiveStartKey"] = _key(Key(partition, after))
        items: list[Item] = []
        while True:
            page = self._call("query", TableName=self._table, ConsistentRead=True, Limit=limit - len(items), **query)
            items += map(_item, page["Items"])
            if len(items) == limit or "LastEvaluatedKey" not in page:
                return items
            query["ExclusiveStartKey"] = page["LastEvaluatedKey"]

    def write(self, writes: Sequence[Write]) -> None:
        texts = encode(writes)
        actions = [
            self._action(write, texts)
            for write in writes
            if not (isinstance(write, Check) and write.expect is Expect.ANYTHING)
        ]
        match actions:
            case []:
                return
            case [{"Put": put}]:  # a transaction costs twice as much
                self._call("put_item", **put)
            case [{"Delete": delete}]:
                self._call("delete_item", **delete)
            case _:
                self._call("transact_write_items", TransactItems=actions)

    def scan(self) -> Iterator[Item]:
        """Every item, though not all as of one moment. For the operator's commands: the site's roles may not scan."""
        start: Json = {}
        while True:
            page = self._call("scan", TableName=self._table, ConsistentRead=True, **start)
            yield from map(_item, page["Items"])
            if "LastEvaluatedKey" not in page:
                return
            start = {"ExclusiveStartKey": page["LastEvaluatedKey"]}

    def _get_batch(self, keys: Sequence[Key]) -> list[Item]:
        request = {self._table: {"Keys": [_key(key) for key in keys], "ConsistentRead": True}}
        pauses = iter(PAUSES_FOR_UNPROCESSED_KEYS)
        items: list[Item] = []
        while True:
            reply = self._call("batch_get_item", RequestItems=request)
            items += map(_item, reply["Responses"].get(self._table, []))
            if not reply.get("UnprocessedKeys"):
                return items
            if (pause := next(pauses, None)) is None:
                raise StoreUnavailableError("DynamoDB keeps leaving keys unread")
            time.sleep(pause * random.uniform(0.5, 1))
            request = {self._table: {**reply["UnprocessedKeys"][self._table], "ConsistentRead": True}}

    def _action(self, write: Write, texts: dict[Key, str]) -> Json:
        common = {"TableName": self._table, "ReturnValuesOnConditionCheckFailure": "ALL_OLD", **_condition(write)}
        if isinstance(write, Put):
            return {"Put": {**common, "Item": _attributes(write.item, texts[write.key])}}
        return {"Delete" if isinstance(write, Delete) else "ConditionCheck": {**common, "Key": _key(write.key)}}

    def _call(self, operation: str, **request: Any) -> Json:
        from botocore.exceptions import BotoCoreError, ClientError

        try:
            reply: Json = getattr(self._client, operation)(**request)
        except ClientError as error:
            refusal: Json = dict(error.response)
            for reason in (refusal, *refusal.get("CancellationReasons", [])):
                if "Item" in reason:
                    require_known_format(_format_of(reason["Item"]))
            if _met_its_own_write(request, refusal):
                return {}
            if _is_conflict(refusal):
                raise ConflictError from error
            raise StoreUnavailableError(f"DynamoDB refused {operation}: {refusal['Error'].get('Code')}") from error
        except BotoCoreError as error:
            raise StoreUnavailableError(f"DynamoDB did not answer {operation}: {type(error).__name__}") from error
        return reply


def create_table(client: Any, table_name: str) -> None:
    """Make an empty table for DynamoStore on an emulator. On AWS the stack makes it."""
    client.create_table(
        TableName=table_name,
        KeySchema=[{"AttributeName": "pk", "KeyType": "HASH"}, {"AttributeName": "sk", "KeyType": "RANGE"}],
        AttributeDefinitions=[{"AttributeName": name, "AttributeType": "S"} for name in ("pk", "sk")],
        BillingMode="PAY_PER_REQUEST",
    )
    client.get_waiter("table_exists").wait(TableName=table_name)
    client.update_time_to_live(
        TableName=table_name, TimeToLiveSpecification={"Enabled": True, "AttributeName": "expires"}
    )


def _was_resent(refusal: Json) -> bool:
    return bool(refusal.get("ResponseMetadata", {}).get("RetryAttempts"))


def _met_its_own_write(request: Json, refusal: Json) -> bool:
    """Whether a put failed only because it had already succeeded: its reply was lost, and botocore sent it again."""
    both = "Item" in refusal and "Item" in request
    return both and _was_resent(refusal) and refusal["Item"]["version"] == request["Item"]["version"]


def _is_conflict(refusal: Json) -> bool:
    """Whether another write was in the way and this one certainly changed nothing."""
    code = refusal["Error"].get("Code")
    if code == "TransactionCanceledException":
        # botocore gives all attempts at a transaction one token, so a repeat of one that went through succeeds.
        reasons = {reason.get("Code") for reason in refusal.get("CancellationReasons", [])}
        return bool(reasons & {"ConditionalCheckFailed", "TransactionConflict"})
    # A single write has no token: an earlier attempt may have gone through and since been overwritten.
    return code in ("ConditionalCheckFailedException", "TransactionConflictException") and not _was_resent(refusal)


def _condition(write: Write) -> Json:
    if write.expect is Expect.ANYTHING:  # anything, that is, except an item that a later release wrote
        return {
            "ConditionExpression": "attribute_not_exists(pk) OR #format <= :format",
            "ExpressionAttributeNames": {"#format": "format"},
            "ExpressionAttributeValues": {":format": {"N": str(FORMAT)}},
        }
    if write.expect is Expect.ABSENT:
        return {"ConditionExpression": "attribute_not_exists(pk)"}
    return {"ConditionExpression": "version = :version", "ExpressionAttributeValues": {":version": {"S": write.expect}}}


def _key(key: Key) -> Json:
    return {"pk": {"S": key.partition}, "sk": {"S": key.sort}}


def _attributes(item: Item, text: str) -> Json:
    expiry = {} if item.expires is None else {"expires": {"N": str(item.expires)}}
    return {
        **_key(item.key),
        "data": {"S": text},
        "version": {"S": item.version},
        "format": {"N": str(FORMAT)},
        **expiry,
    }


def _format_of(attributes: Json) -> int:
    return int(attributes["format"]["N"])


def _item(attributes: Json) -> Item:
    require_known_format(item_format := _format_of(attributes))  # first, since a later format may differ
    key = Key(attributes["pk"]["S"], attributes["sk"]["S"])
    expires = int(attributes["expires"]["N"]) if "expires" in attributes else None
    return decode(key, attributes["data"]["S"], attributes["version"]["S"], item_format, expires)
