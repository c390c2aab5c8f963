"""One request, as a handler sees it: who calls, and about which table."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel

from ..context import ID_PATTERN
from ..errors import ApiError
from ..jobs.services import Services
from ..mailers import FolderMailer
from ..players.model import Credential, Player, player_key
from ..players.receipts import Receipt
from ..players.tokens import find_credential, player_id_in
from ..store import Item
from ..store.parsed import Parsed
from ..tables.access import link_reaches, require_seat
from ..tables.model import Table, table_key
from ..tables.storage import table_in
from ..view import etag_of
from .address import shows_another_machine
from .models import Input
from .routing import Access, Route

LONGEST_IDEMPOTENCY_KEY = 255

_ID = re.compile(ID_PATTERN)
_callers = Parsed(Player.from_item)


class NotModified(Exception):  # noqa: N818 - not an error, but it ends a handler as one does
    """The caller has this reply already."""


@dataclass
class Request:
    services: Services
    route: Route
    headers: Mapping[str, str]
    path: Mapping[str, str]
    address: str  # the caller's network
    raw_body: bytes
    reply_headers: dict[str, str] = field(default_factory=dict)
    caller: Player | None = None  # shared with other requests: a change to the account reads it afresh
    credential: Credential | None = None
    _table: Table | None = None

    @property
    def player(self) -> Player:
        if self.caller is None:
            raise ApiError("unauthorized", "Send a token, as 'Authorization: Bearer TOKEN'.")
        return self.caller

    @property
    def player_id(self) -> str | None:
        return self.caller.id if self.caller else None

    @property
    def by_operator(self) -> bool:
        if self.caller is None or self.credential is None or self.credential.kind != "session":
            return False
        return self.caller.email in self.services.settings.operator_addresses

    @property
    def site_sends_mail(self) -> bool:
        """Mail that is only written to a folder reaches nobody who calls from another machine."""
        mailer = self.services.mailer
        return mailer is not None and not (isinstance(mailer, FolderMailer) and shows_another_machine(self.headers))

    @property
    def session(self) -> Credential:
        if self.credential is None or self.credential.kind != "session":
            raise LookupError("this route's access is not ACCOUNT")
        return self.credential

    @property
    def link_to(self) -> str | None:
        """If the caller came by a link in mail, the table that it was for."""
        return self.credential.table_id if self.credential else None

    @property
    def table(self) -> Table:
        """The table in the path, as it was when the request began."""
        if self._table is None:
            raise LookupError("this route's path names no table")
        return self._table

    @property
    def seat(self) -> int:
        return self.seat_at(self.table)

    def seat_at(self, table: Table) -> int:
        """An action asks this of the table that it is given, since a lost race can have moved the caller."""
        return require_seat(table, self.player.id)

    def require_llm_spending(self) -> None:
        """Refuse a token that may not spend its player's LLM keys. Call it before anything that sets a model going."""
        if self.link_to:
            raise ApiError("forbidden", "This would spend your LLM key, and a link cannot agree to that. Sign in.")
        if not (self.credential and self.credential.spends_llm_keys):
            raise ApiError("forbidden", "This would spend your LLM key. That needs a token made with llm: true.")

    def path_id(self, name: str) -> str:
        if not _ID.fullmatch(self.path[name]):
            raise ApiError("not_found", f"There is no such {name.removesuffix('_id')}.")
        return self.path[name]

    def admit(self) -> None:
        """Load the caller and the table in one read, and check the route's access: 401, then 404, then 403."""
        access, table_id = self.route.access, self.path.get("table_id")
        members_only = self.services.settings.members_only and not self.route.public
        token = None if access is Access.OPEN and not members_only else self.token
        player_id = player_id_in(token) if token else None
        keys = {"player": player_key(player_id)} if player_id else {}
        if table_id and _ID.fullmatch(table_id):
            keys["table"] = table_key(table_id)
        items = dict(zip(keys, self.services.store.get(list(keys.values())) if keys else [], strict=True))

        if token is not None:
            self._identify(token, items.get("player"))
        elif members_only:
            raise ApiError("unauthorized", "This site is for its members. Sign in, or send a member's token.")
        if access not in (Access.OPEN, Access.OPTIONAL):
            _ = self.player
        if table_id is not None:
            self._table = table_in(items.get("table"))
        if access is Access.OPERATOR and not self.by_operator:
            raise ApiError("forbidden", "Only the site's operators can do this.")
        self._check_reach(members_only=members_only)
        if access is Access.SEATED:
            _ = self.seat

    @property
    def token(self) -> str | None:
        header = self.headers.get("authorization")
        if header is None:
            return None
        scheme, _, token = header.partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""

    def _identify(self, token: str, item: Item | None) -> None:
        player = _callers.of(item) if item else None
        self.credential = find_credential(player, token) if player and not player.gone else None
        if self.credential is None:
            raise ApiError("unauthorized", "This token is not valid. Sign in again.")
        self.caller = player
        sees_or_removes_own_data = self.route.access is Access.ACCOUNT and self.route.method in ("GET", "DELETE")
        if player and player.banned and not sees_or_removes_own_data:
            contact = self.services.settings.contact
            appeal = f" To ask why: {contact}" if contact else ""
            raise ApiError("forbidden", f"The site's operator has banned this account.{appeal}")

    def _check_reach(self, *, members_only: bool) -> None:
        access, credential = self.route.access, self.credential
        if credential is None or credential.kind == "session" or self.route.any_table:
            return
        here = self._table is not None and link_reaches(self._table, credential.table_id)
        if credential.kind == "api":
            if access is Access.ACCOUNT:
                raise ApiError("forbidden", "An API token can play, but cannot see or change the account.")
        elif access is Access.OPTIONAL and not (here or members_only):
            self.caller = self.credential = None  # away from its table, a table token sees what a stranger sees
        elif access in (Access.PLAYER, Access.ACCOUNT) or not here:
            raise ApiError("forbidden", "This link lets you play at one table only. Sign in to do more.")

    def receipt(self, body: Input) -> Receipt | None:
        key = self.headers.get("idempotency-key")
        if key is None:
            return None
        if not (0 < len(key) <= LONGEST_IDEMPOTENCY_KEY and key.isprintable()):
            raise ApiError("bad_request", f"Idempotency-Key: must be 1 to {LONGEST_IDEMPOTENCY_KEY} characters.")
        return Receipt(self.player.id, f"{self.route.path.format_map(self.path)} {key}", body.spelled())

    def tag(self, facts: BaseModel | dict[str, Any]) -> None:
        """Give the reply an ETag of all that it depends on, and end a GET here if the caller has it already."""
        etag = etag_of(facts)
        self.reply_headers["ETag"] = etag
        # A proxy that compresses a reply weakens its ETag.
        held = {tag.strip().removeprefix("W/") for tag in self.headers.get("if-none-match", "").split(",")}
        if self.route.method == "GET" and held & {etag, "*"}:
            raise NotModified
