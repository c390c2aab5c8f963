"""Creating or updating a CloudFormation stack, and saying how it goes."""

import time
from collections.abc import Iterator, Mapping
from typing import Any

from botocore.exceptions import ClientError

from . import DeployError, say
from .account import message_of

Json = dict[str, Any]

POLL_SECONDS = 2.0
NEVER_CREATED = ("ROLLBACK_COMPLETE", "ROLLBACK_FAILED")
CAPABILITIES = ["CAPABILITY_IAM", "CAPABILITY_AUTO_EXPAND"]


class Stack:
    def __init__(self, client: Any, name: str) -> None:
        self._client, self.name = client, name

    def parameters(self) -> dict[str, str]:
        """The parameters of the last deploy, even one that failed to create the stack. A secret reads as asterisks."""
        found = self._describe(self.name).get("Parameters", [])
        return {entry["ParameterKey"]: entry.get("ParameterValue", "") for entry in found}

    def outputs(self) -> dict[str, str]:
        return {entry["OutputKey"]: entry["OutputValue"] for entry in self._describe(self.name).get("Outputs", [])}

    def is_created(self) -> bool:
        """Whether the stack is there to be updated, once whatever is under way has ended."""
        stack = self._describe(self.name)
        if stack.get("StackStatus", "").endswith("_IN_PROGRESS"):
            if stack["StackStatus"] == "REVIEW_IN_PROGRESS":
                raise DeployError(f"The stack {self.name} holds a change set that someone has yet to run or delete.")
            say(f"Waiting for {self.name}, which is in {stack['StackStatus']}")
            self._follow(stack["StackId"], self._last_event(stack["StackId"]))
            stack = self._describe(self.name)
        return bool(stack) and stack["StackStatus"] not in NEVER_CREATED

    def apply(self, template: Mapping[str, str], parameters: Mapping[str, str | None]) -> None:
        """Create or update the stack.

        `template` holds TemplateBody or TemplateURL. A parameter of None keeps its value.
        """
        entries = [
            {"ParameterKey": key} | ({"UsePreviousValue": True} if value is None else {"ParameterValue": value})
            for key, value in parameters.items()
        ]
        request = {"StackName": self.name, "Parameters": entries, "Capabilities": CAPABILITIES, **template}
        if self.is_created():
            self._update(request)
        else:
            self._clear_away()
            say(f"Creating the stack {self.name}")
            self._finish(self._client.create_stack(**request)["StackId"], None, "CREATE_COMPLETE")

    def _update(self, request: Json) -> None:
        last = self._last_event(self.name)
        try:
            stack_id = self._client.update_stack(**request)["StackId"]
        except ClientError as error:
            if "No updates are to be performed" in message_of(error):
                return
            raise
        say(f"Updating the stack {self.name}")
        self._finish(stack_id, last, "UPDATE_COMPLETE")

    def _clear_away(self) -> None:
        """Delete a stack whose creation failed. It has never held a game, and cannot be updated."""
        if stack := self._describe(self.name):
            say(f"Deleting what is left of the last attempt at {self.name}")
            last = self._last_event(stack["StackId"])
            self._client.delete_stack(StackName=stack["StackId"])
            self._finish(stack["StackId"], last, "DELETE_COMPLETE")

    def _finish(self, stack_id: str, last_event: str | None, wanted: str) -> None:
        events = self._follow(stack_id, last_event)
        status = self._describe(stack_id).get("StackStatus", "DELETE_COMPLETE")
        if status != wanted:
            found = list(_reasons(events))
            if any("DescribeEvents" in reason for reason in found):
                found = self._validation_faults(stack_id) or found
            reasons = "".join(f"\n  {reason}" for reason in dict.fromkeys(found))
            raise DeployError(
                f"{self.name} ended in {status}. CloudFormation says:{reasons}\nMend that, and run this again."
            )

    def _validation_faults(self, stack_id: str) -> list[str]:
        """What CloudFormation's checks found before it began. The stack's own events say only that they failed."""
        events = self._client.describe_events(StackName=stack_id, Filters={"FailedEvents": True})["OperationEvents"]
        return [
            f"{event.get('LogicalResourceId')}: {event['ValidationStatusReason']}"
            for event in events
            if "ValidationStatusReason" in event and event.get("OperationId") == events[0].get("OperationId")
        ]

    def _follow(self, stack_id: str, last_event: str | None) -> list[Json]:
        """Show each resource as it is finished, until the stack is at rest. Returns the events after `last_event`."""
        events: list[Json] = []
        while True:
            time.sleep(POLL_SECONDS)
            busy = self._describe(stack_id).get("StackStatus", "").endswith("_IN_PROGRESS")
            for event in reversed(list(self._events_since(stack_id, last_event))):
                events.append(event)
                last_event = event["EventId"]
                if not event["ResourceStatus"].endswith("_IN_PROGRESS"):
                    say(f"  {event['LogicalResourceId']}: {event['ResourceStatus']}")
            if not busy:
                return events

    def _last_event(self, stack: str) -> str | None:
        return next((event["EventId"] for event in self._events_since(stack, None)), None)

    def _events_since(self, stack: str, last_event: str | None) -> Iterator[Json]:
        """The stack's events since a given one, newest first."""
        for page in self._client.get_paginator("describe_stack_events").paginate(StackName=stack):
            for event in page["StackEvents"]:
                if event["EventId"] == last_event:
                    return
                yield event

    def _describe(self, stack: str) -> Json:
        """CloudFormation's description of the stack, or an empty one if there is no such stack."""
        try:
            found: Json = self._client.describe_stacks(StackName=stack)["Stacks"][0]
        except ClientError as error:
            if "does not exist" in message_of(error):
                return {}
            raise
        return {} if found["StackStatus"] == "DELETE_COMPLETE" else found


def _reasons(events: list[Json]) -> Iterator[str]:
    """The reasons for a failure, its cause first, without the resources that were only cancelled because of it."""
    for event in events:
        status, reason = event["ResourceStatus"], event.get("ResourceStatusReason", "")
        if status.endswith(("_FAILED", "ROLLBACK_IN_PROGRESS")) and reason and not reason.endswith(" cancelled"):
            yield f"{event['LogicalResourceId']}: {reason}"
