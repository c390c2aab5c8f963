"""The key by which push services know the site (VAPID, RFC 8292). Every subscription is bound to it."""

from __future__ import annotations

import json
import logging
from datetime import datetime, timedelta
from functools import lru_cache

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import decode_dss_signature
from cryptography.hazmat.primitives.hashes import SHA256

from ...outbound import Target
from ...players.vault import UnreadableSecretError, Vault
from ...settings import Settings
from ...store import Key, Store
from ...store.documents import Document
from ...store.retry import retry_on_conflict
from .encryption import CURVE, point_of, to_text

log = logging.getLogger(__name__)

PUSH_KEY = Key("SITE", "PUSH-KEY")
SEALED_FOR = {"player_id": "site", "purpose": "push"}
TOKEN_LASTS = timedelta(hours=12)  # a service refuses more than a day, and clocks differ


class StoredKey(Document):
    sealed: str

    @property
    def key(self) -> Key:
        return PUSH_KEY


class SiteKey:
    def __init__(self, private: ec.EllipticCurvePrivateKey) -> None:
        self._private, self.public = private, to_text(point_of(private))
        self._token = lru_cache(maxsize=64)(self._sign)

    def authorization(self, service: Target, settings: Settings, now: datetime) -> str:
        """The Authorization header for one push service. It stays the same for an hour, as Apple asks."""
        expires = now.replace(minute=0, second=0, microsecond=0) + TOKEN_LASTS
        return f"vapid t={self._token(_origin(service), _contact(settings), int(expires.timestamp()))}, k={self.public}"

    def _sign(self, audience: str, contact: str, expires: int) -> str:
        parts = ({"typ": "JWT", "alg": "ES256"}, {"aud": audience, "exp": expires, "sub": contact})
        signed = ".".join(to_text(json.dumps(part, separators=(",", ":")).encode()) for part in parts)
        r, s = decode_dss_signature(self._private.sign(signed.encode(), ec.ECDSA(SHA256())))
        return f"{signed}.{to_text(r.to_bytes(32) + s.to_bytes(32))}"


def _origin(service: Target) -> str:
    scheme, usual_port = ("https", 443) if service.secure else ("http", 80)
    host = f"[{service.host}]" if ":" in service.host else service.host
    return f"{scheme}://{host}" + ("" if service.port == usual_port else f":{service.port}")


def _contact(settings: Settings) -> str:
    """Whom a push service can tell of trouble. It must be an HTTPS address, or a bare mail address."""
    if settings.public_url.startswith("https:"):
        return settings.public_url
    return "mailto:" + (settings.mail_from or "no-reply@localhost").rpartition("<")[2].removesuffix(">")


def load_key(store: Store, vault: Vault) -> SiteKey | None:
    """The site's key, or None if there is none yet or it can no longer be decrypted."""
    [item] = store.get([PUSH_KEY])
    return _opened(vault, StoredKey.from_item(item).sealed) if item else None


def key_for_subscribing(store: Store, vault: Vault) -> SiteKey:
    """The site's key, which is made when first needed.

    It is made anew if it cannot be decrypted. Browsers then subscribe again at their next visit.
    """

    def attempt() -> SiteKey:
        [item] = store.get([PUSH_KEY])
        if item and (key := _opened(vault, StoredKey.from_item(item).sealed)):
            return key
        private = ec.generate_private_key(CURVE)
        sealed = vault.seal(f"{private.private_numbers().private_value:064x}", **SEALED_FOR)
        store.write([StoredKey(sealed=sealed, version=item.version if item else None).put()])
        if item:
            log.warning("the site's push key could not be opened, so a new one was made")
        return SiteKey(private)

    return retry_on_conflict(attempt)


@lru_cache(maxsize=4)  # on AWS each opening is a call to KMS
def _opened(vault: Vault, sealed: str) -> SiteKey | None:
    try:
        return SiteKey(ec.derive_private_key(int(vault.open(sealed, **SEALED_FOR), 16), CURVE))
    except UnreadableSecretError:
        return None
