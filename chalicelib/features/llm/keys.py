"""Players' keys for LLM providers. A key is in the clear only inside a `Client`, for the length of one call."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...jobs.services import Services
from ...players.model import Player
from ...players.vault import UnreadableSecretError

if TYPE_CHECKING:
    from ...llm.client import Client


def _purpose(provider: str) -> str:
    return f"llm_{provider}"


def client_with(services: Services, provider: str, key: str) -> Client:
    from ...llm.client import Client

    return Client(provider, key, services.clock, getattr(services.settings, f"llm_url_{provider}"))


def client_of(services: Services, player: Player, provider: str) -> Client | None:
    """A client with the player's key for this provider, or None if they have no key that can still be decrypted."""
    sealed = player.llm_keys.get(provider)
    if sealed is None or player.gone or player.banned:
        return None
    try:
        key = services.vault.open(sealed, player_id=player.id, purpose=_purpose(provider))
    except UnreadableSecretError:
        return None
    return client_with(services, provider, key)


def seal_key(services: Services, player_id: str, provider: str, key: str) -> str:
    """Encrypt a key for storing in `Player.llm_keys`."""
    return services.vault.seal(key, player_id=player_id, purpose=_purpose(provider))
