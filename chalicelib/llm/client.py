"""Calling a provider with a player's key."""

from __future__ import annotations

import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import TypeVar

from ..rules.game import Json
from . import MODEL_PATTERN, anthropic, google, openai
from .adapter import Adapter, ModelReply, Prompt
from .faults import ProviderError, error_in
from .transport import NoConnectionError, TooSlowError, UnreachableError, exchange

T = TypeVar("T")

PROVIDERS: dict[str, tuple[str, Adapter]] = {
    "anthropic": ("https://api.anthropic.com", anthropic),
    "openai": ("https://api.openai.com", openai),
    "google": ("https://generativelanguage.googleapis.com", google),
    "xai": ("https://api.x.ai", openai),
}
LIST_SECONDS = 15.0  # the timeout for listing models, which a player's request waits for
SHORTEST_REAL_KEY = 8  # anything shorter could occur in an answer by chance


@dataclass(frozen=True)
class Client:
    """Calls one provider with one key.

    Each method makes at most one billed call, and may raise ProviderError. The key never appears in a result or an
    error.
    """

    provider: str
    key: str = field(repr=False)
    clock: Callable[[], datetime]
    origin: str | None = None  # in place of the provider's own scheme and host

    def models(self) -> list[str]:
        adapter = PROVIDERS[self.provider][1]

        def usable(body: Json) -> list[str]:
            return [name for name in adapter.models(body) if re.fullmatch(MODEL_PATTERN, self._without_key(name))]

        try:
            return self._call(adapter.MODELS_PATH, None, LIST_SECONDS, usable)
        except TooSlowError:
            raise ProviderError("unavailable") from None

    def ask(self, model: str, prompt: Prompt, seconds: float) -> ModelReply:
        """Send a prompt to a model.

        If the model is still thinking after `seconds`, the reply is empty and truncated.
        """
        adapter = PROVIDERS[self.provider][1]
        try:
            reply = self._ask(adapter, adapter.request(model, prompt), seconds)
        except TooSlowError:
            return ModelReply(text="", truncated=True, timed_out=True)
        return replace(reply, text=self._without_key(reply.text))

    def _ask(self, adapter: Adapter, body: Json, seconds: float) -> ModelReply:
        began = time.monotonic()
        try:
            return self._call(adapter.ASK_PATH, body, seconds, adapter.reply)
        except ProviderError as error:
            if self.provider != "google" or error.fault != "unknown_model":
                raise
        return self._call(google.BETA_ASK_PATH, body, max(seconds - (time.monotonic() - began), 1), adapter.reply)

    def _call(self, path: str, body: Json | None, seconds: float, read: Callable[[Json], T]) -> T:
        origin, adapter = PROVIDERS[self.provider]
        try:
            response = exchange((self.origin or origin).rstrip("/") + path, adapter.headers(self.key), body, seconds)
        except TooSlowError:
            raise
        except NoConnectionError:
            raise ProviderError("unavailable", setback="no_connection") from None
        except UnreachableError:
            raise ProviderError("unavailable", setback="dropped") from None
        if response.status != 200:
            raise error_in(response, self.clock())
        try:
            return read(response.body)
        except (LookupError, TypeError, AttributeError):
            raise ProviderError("unavailable") from None  # a proxy's page, or half a reply

    def _without_key(self, text: str) -> str:
        return text.replace(self.key, "…") if len(self.key) >= SHORTEST_REAL_KEY else text
