"""Language models: how each provider is called, and how an answer is read. Nothing here knows a game.

Only the names are here, so that a request which shows a seat need not load the rest.
"""

from typing import Literal

Provider = Literal["anthropic", "openai", "google", "xai"]

PROVIDER_NAMES: dict[str, str] = {"anthropic": "Anthropic", "openai": "OpenAI", "google": "Google", "xai": "xAI"}

MODEL_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9._:/@-]{0,99}$"

# Why a call to a provider brought no reply.
Fault = Literal["bad_key", "no_credit", "unknown_model", "bad_request", "refusal", "rate_limited", "unavailable"]

# Why a call failed in a way that is worth a retry. `lost` means that this site's own worker failed.
Setback = Literal["no_connection", "dropped", "too_slow", "server_error", "rate_limited", "bad_answer", "lost"]
