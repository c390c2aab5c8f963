"""The AWS account that is deployed to, and what can be checked there before anything is changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from . import DeployError, say

LAMBDAS_LEFT_TO_THE_API = 5


class Account:
    def __init__(self, region: str | None) -> None:
        """Connect to the account. Raises DeployError unless there are a region and credentials that AWS accepts."""
        try:
            self._session: Any = boto3.session.Session(region_name=region)
            if not self._session.region_name:
                raise DeployError("Choose a region with --region, or AWS_DEFAULT_REGION, or in your AWS profile.")
            self.region: str = self._session.region_name
            if self._session.get_partition_for_region(self.region) != "aws":
                raise DeployError(f"The stack needs CloudFront's global network, which {self.region} cannot use.")
            if self._session.get_credentials() is None:
                raise DeployError("No AWS credentials were found. Set AWS_PROFILE, or run `aws login`.")
            self.id: str = self.client("sts").get_caller_identity()["Account"]
        except ClientError as error:
            raise DeployError(f"AWS does not accept these credentials: {message_of(error)}") from error
        except BotoCoreError as error:
            raise DeployError(f"Check your AWS profile, region and network: {error}") from error

    def client(self, service: str, region: str | None = None) -> Any:
        config = Config(connect_timeout=10, retries={"mode": "standard", "total_max_attempts": 6})
        return self._session.client(service, region_name=region, config=config)


def code_of(error: ClientError) -> str:
    return error.response.get("Error", {}).get("Code", "")


def message_of(error: ClientError) -> str:
    return error.response.get("Error", {}).get("Message") or code_of(error)


@contextmanager
def optional(loss: str) -> Iterator[None]:
    """Turn a failure of the block into a warning. It is for optional steps, which a new account may be forbidden."""
    try:
        yield
    except ClientError as error:
        say(f"Warning: {loss}. AWS refused {error.operation_name}: {message_of(error)}")
    except BotoCoreError as error:
        say(f"Warning: {loss}. {error}")


def check_concurrency(account: Account, workers: int) -> None:
    limit = account.client("lambda").get_account_settings()["AccountLimit"]["ConcurrentExecutions"]
    left = limit - 2 * workers - 1  # two queues, and the sweep
    if left < LAMBDAS_LEFT_TO_THE_API:
        say(
            f"Warning: of this account's {limit} Lambdas at once, busy workers could leave the API {max(left, 0)}."
            " Lower --workers, or ask Service Quotas for more."
        )


def check_key(account: Account, arn: str) -> None:
    state = account.client("kms").describe_key(KeyId=arn)["KeyMetadata"]["KeyState"]
    if state != "Enabled":
        raise DeployError(f"The key {arn} cannot be used, because its state is {state}.")


def adopt_table(account: Account, name: str) -> None:
    """Check a table that the stack did not make, and turn on the two settings that a restore leaves off."""
    dynamodb = account.client("dynamodb")
    table = dynamodb.describe_table(TableName=name)["Table"]
    if {key["KeyType"]: key["AttributeName"] for key in table["KeySchema"]} != {"HASH": "pk", "RANGE": "sk"}:
        raise DeployError(f"{name} is not a Kings Court table: its keys are not pk and sk.")
    if table["TableStatus"] != "ACTIVE":
        raise DeployError(f"{name} is still {table['TableStatus']}. Run this again when it is ACTIVE.")
    if dynamodb.describe_time_to_live(TableName=name)["TimeToLiveDescription"]["TimeToLiveStatus"] == "DISABLED":
        expiry = {"Enabled": True, "AttributeName": "expires"}
        dynamodb.update_time_to_live(TableName=name, TimeToLiveSpecification=expiry)
    recovery = {"PointInTimeRecoveryEnabled": True}
    dynamodb.update_continuous_backups(TableName=name, PointInTimeRecoverySpecification=recovery)
