"""Encrypting players' secrets. A secret is "sealed" for one player and purpose, and can be opened for no other."""

from __future__ import annotations

import base64
import json
import os
import re
import secrets
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from ..store import StoreUnavailableError
from ..text import decode

if TYPE_CHECKING:
    from mypy_boto3_kms import KMSClient

T = TypeVar("T")

KEY_BYTES = 32
NONCE_BYTES = 12
_SEALED = re.compile(r"sealed:(?P<player_id>\w+):(?P<purpose>.+):[A-Za-z0-9+/=]{38,}")


class UnreadableSecretError(Exception):
    """The secret was sealed with another key, or for another player or purpose. A retry will not help."""


class Vault(ABC):
    """Encrypts and decrypts secrets. Both raise StoreUnavailableError if the vault cannot be reached."""

    def seal(self, secret: str, *, player_id: str, purpose: str) -> str:
        """Encrypt a secret. The result names its player and purpose, so that an import can seal it again."""
        sealed = self._encrypt(secret.encode(), {"player": player_id, "purpose": purpose})
        return f"sealed:{player_id}:{purpose}:{base64.b64encode(sealed).decode()}"

    def open(self, sealed: str, *, player_id: str, purpose: str) -> str:
        try:
            raw = base64.b64decode(sealed.rpartition(":")[2])
        except ValueError:
            raise UnreadableSecretError from None
        return self._decrypt(raw, {"player": player_id, "purpose": purpose}).decode()

    @abstractmethod
    def _encrypt(self, secret: bytes, bound_to: dict[str, str]) -> bytes: ...

    @abstractmethod
    def _decrypt(self, sealed: bytes, bound_to: dict[str, str]) -> bytes: ...


def label_of(text: str) -> dict[str, str] | None:
    """The `player_id` and `purpose` that this text was sealed for, if it has the form of a sealed secret."""
    match = _SEALED.fullmatch(text)
    return match.groupdict() if match else None


class LocalVault(Vault):
    """A vault that uses AES-256-GCM. Without a key it makes one, which lasts as long as the process."""

    def __init__(self, key: bytes | None = None) -> None:
        self._key = key or secrets.token_bytes(KEY_BYTES)

    @classmethod
    def from_file(cls, path: Path) -> LocalVault:
        """Use the key in this file, first making one that only its owner can read. Raises OSError.

        The key is text, so that a password manager can keep it, and is read however an editor has saved it.
        """
        if not path.exists():
            # The file is linked into place once complete, so that no crash or second server leaves half a key.
            with tempfile.NamedTemporaryFile(dir=path.parent) as draft, suppress(FileExistsError):
                draft.write(f"{secrets.token_hex(KEY_BYTES)}\n".encode())
                draft.flush()
                os.fsync(draft.fileno())
                os.link(draft.name, path)
        digits = "".join((decode(path.read_bytes()) or "").split())
        if not re.fullmatch(rf"[0-9a-fA-F]{{{2 * KEY_BYTES}}}", digits):
            raise OSError(
                0,
                f"{path.name} is damaged: it must hold {2 * KEY_BYTES} hex digits and nothing else."
                " Restore it, or remove it to forget every saved key",
            )
        return cls(bytes.fromhex(digits))

    def _encrypt(self, secret: bytes, bound_to: dict[str, str]) -> bytes:
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        nonce = secrets.token_bytes(NONCE_BYTES)
        return nonce + AESGCM(self._key).encrypt(nonce, secret, json.dumps(bound_to).encode())

    def _decrypt(self, sealed: bytes, bound_to: dict[str, str]) -> bytes:
        from cryptography.exceptions import InvalidTag
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        try:
            return AESGCM(self._key).decrypt(sealed[:NONCE_BYTES], sealed[NONCE_BYTES:], json.dumps(bound_to).encode())
        except (InvalidTag, ValueError):
            raise UnreadableSecretError from None


class KmsVault(Vault):
    """AWS KMS, with the player and the purpose as the encryption context."""

    def __init__(self, key_id: str, client: KMSClient | None = None) -> None:
        self._key_id, self._given = key_id, client

    @cached_property
    def _client(self) -> KMSClient:
        import boto3
        from botocore.config import Config

        config = Config(connect_timeout=2, read_timeout=3, retries={"mode": "standard", "total_max_attempts": 3})
        region = re.match(r"arn:[\w-]+:kms:([\w-]+):", self._key_id)  # an import may need another region's key
        return self._given or boto3.session.Session().client("kms", region[1] if region else None, config=config)

    def _encrypt(self, secret: bytes, bound_to: dict[str, str]) -> bytes:
        reply = _ask(lambda: self._client.encrypt(KeyId=self._key_id, Plaintext=secret, EncryptionContext=bound_to))
        return reply["CiphertextBlob"]

    def _decrypt(self, sealed: bytes, bound_to: dict[str, str]) -> bytes:
        reply = _ask(
            lambda: self._client.decrypt(KeyId=self._key_id, CiphertextBlob=sealed, EncryptionContext=bound_to)
        )
        return reply["Plaintext"]


def _ask(request: Callable[[], T]) -> T:
    from botocore.exceptions import BotoCoreError, ClientError

    try:
        return request()
    except ClientError as error:
        code = error.response.get("Error", {}).get("Code")
        if code in ("InvalidCiphertextException", "IncorrectKeyException"):
            raise UnreadableSecretError from None
        raise StoreUnavailableError(f"KMS refused: {code}") from None
    except BotoCoreError as error:
        raise StoreUnavailableError(f"KMS cannot be reached: {type(error).__name__}") from None
