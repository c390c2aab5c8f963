"""The base of everything that the API sends."""

from __future__ import annotations

import hashlib
from typing import Any

from pydantic import BaseModel, ConfigDict
from pydantic_core import to_json


class View(BaseModel):
    """The base of every model in a reply."""

    model_config = ConfigDict(defer_build=True, json_schema_serialization_defaults_required=True)


def etag_of(facts: BaseModel | dict[str, Any]) -> str:
    """The ETag of a reply. `facts` must hold everything that the reply depends on."""
    return f'"{hashlib.sha256(to_json(facts)).hexdigest()[:24]}"'
