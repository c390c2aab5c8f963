"""Requests about a table's chat."""

from __future__ import annotations

from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints

from ...api.models import Input, PageQuery, visible_text

LONGEST_CHAT_LINE = 1000


def _chat_text(text: str) -> str:
    return visible_text(text.replace("\r\n", "\n"), allowed="\n\t")


class NewChatLine(Input):
    text: Annotated[str, StringConstraints(min_length=1, max_length=LONGEST_CHAT_LINE), AfterValidator(_chat_text)]


class ChatChanges(Input):
    read: int | None = Field(default=None, ge=0, description="The last line that the caller has read.")
    muted: bool | None = Field(default=None, description="While muted, no line counts as unread.")


class ChatQuery(PageQuery):
    after: int = Field(default=0, ge=0, description="Only lines past this `n`.")
