"""Encrypting the stored secrets again with another vault's key, for an import."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from ..store import Item
from .model import player_key
from .vault import UnreadableSecretError, Vault, label_of

_PUSH_KEY = ("SITE", "PUSH-KEY")


@dataclass
class Resealer:
    """Converts each item's secrets from `old` to `new`. A secret that neither can decrypt is counted and kept."""

    old: Vault | None
    new: Vault
    unreadable: int = 0

    def __call__(self, item: Item) -> Item:
        if item.key != player_key(str(item.data.get("id"))) and item.key != _PUSH_KEY:
            return item  # a line of chat can look like a sealed secret
        return replace(item, data=self._within(item.data))

    def _within(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {name: self._within(part) for name, part in value.items()}
        if isinstance(value, list):
            return [self._within(part) for part in value]
        if isinstance(value, str) and (label := label_of(value)):
            return self._reseal(value, label)
        return value

    def _reseal(self, sealed: str, label: dict[str, str]) -> str:
        for vault in filter(None, (self.old, self.new)):
            try:
                secret = vault.open(sealed, **label)
            except UnreadableSecretError:
                continue
            return sealed if vault is self.new else self.new.seal(secret, **label)
        self.unreadable += 1
        return sealed
