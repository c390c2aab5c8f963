"""Requests and replies about language models."""

from __future__ import annotations

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints

from ...api.models import Input
from ...llm import MODEL_PATTERN, Provider
from ...view import View

_LOOKS_LIKE_A_KEY = re.compile(r"(sk-|xai-|AIza|AQ\.)[\w.-]{30,}")


def _key(text: str) -> str:
    """Strip the spaces that a pasted key often brings along. The key goes into a header, so the rest must be ASCII."""
    if not re.fullmatch(r"[!-~]+", text.strip()):
        raise ValueError("must be the key alone, with no spaces or unusual characters")
    return text.strip()


def _not_a_key(model: str) -> str:
    if _LOOKS_LIKE_A_KEY.fullmatch(model):
        raise ValueError("that looks like a key, and a model's name is shown to everyone")
    return model


ModelName = Annotated[
    str,
    StringConstraints(pattern=MODEL_PATTERN),
    AfterValidator(_not_a_key),
    Field(description="As the provider names it. It need not be in the provider's list."),
]


class NewLlmKey(Input):
    key: Annotated[str, StringConstraints(min_length=1, max_length=500), AfterValidator(_key)] = Field(
        repr=False, description="The provider's API key. It can never be read again.", examples=["YOUR_KEY"]
    )


class LlmKey(View):
    provider: Provider
    name: str = Field(description="The provider's name.")
    saved: bool


class LlmModel(View):
    id: str = Field(description="What a seat takes as `model`.")


class LlmAction(Input):
    action: Literal["retry", "ask_now", "hand_over"] = Field(
        description="`retry` resumes a paused model. `ask_now` does so too, and cuts short a wait for the provider."
        " `hand_over` gives the seat to the engine for the rest of the game."
    )
    model: ModelName | None = Field(
        default=None, description="With `ask_now`: the model to ask in its place, if `can_change_model`."
    )
