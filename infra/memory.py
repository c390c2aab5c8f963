"""The functions' memory, which on Lambda is also their share of a processor."""

import copy
import re
from collections.abc import Callable
from typing import Any, TypeVar

from . import DeployError, say

T = TypeVar("T")

WHOLE_CORE = 1769  # MB
SEARCHERS = ("APIHandler", "Worker")
_QUOTA = re.compile(r"'?MemorySize'? .*?less than or equal to (\d+)", re.IGNORECASE)


def with_memory(template: dict[str, Any], memory: int) -> dict[str, Any]:
    """Set the memory of the functions that run the engine, and cap every other function's at the same amount."""
    template = copy.deepcopy(template)
    for name, resource in template["Resources"].items():
        if resource["Type"] == "AWS::Serverless::Function":
            properties = resource["Properties"]
            properties["MemorySize"] = memory if name in SEARCHERS else min(properties["MemorySize"], memory)
    return template


def within_quota(apply: Callable[[int], T], memory: int) -> T:
    """Deploy, with less memory if Lambda refuses the amount. Only that refusal reveals a new account's cap."""
    try:
        return apply(memory)
    except DeployError as error:
        if (found := _QUOTA.search(error.message)) is None or int(found[1]) >= memory:
            raise
    say(f"This account allows a function {found[1]} MB, so the deploy goes on with that")
    return apply(int(found[1]))


def price_of(memory: int) -> str:
    return (
        f"With {memory} MB a function has {memory / WHOLE_CORE:.0%} of a core. The engine still answers in time,"
        " but its upper levels are weaker, and requests and cold starts are slower."
        f" Once AWS allows the account more, deploy with --memory {WHOLE_CORE}."
    )
