"""The models as JSON Schemas, each under a name that a generated client can use."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, models_json_schema

from ...rules.game import Json
from .prose import unwrap

REFERENCE = "#/components/schemas/"

Use = tuple[type[BaseModel], JsonSchemaMode]  # a request is validated, and a reply serialized


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False  # a title would only repeat the field's name

    def field_is_required(self, field: Any, total: bool) -> bool:
        return field.get("required") is not False and super().field_is_required(field, total)  # NotRequired

    def normalize_name(self, name: str) -> str:
        return super().normalize_name(re.sub(r"(?:[\w.]+\.)?(\w+)\[(?:[\w.]+\.)?(\w+)\]", r"\2\1", name))  # Page[Table]

    def sort(self, value: Json, parent_key: str | None = None) -> Json:
        return value  # examples read best in the order that they were written


class Schemas:
    def __init__(self, uses: Iterable[Use]) -> None:
        self._references, whole = models_json_schema(
            list(dict.fromkeys(uses)), ref_template=REFERENCE + "{model}", schema_generator=_Generator
        )
        self.named: dict[str, Json] = whole["$defs"]
        for schema in self.named.values():
            schema.pop("title", None)
            if "description" in schema:
                schema["description"] = unwrap(schema["description"])

    def request(self, model: type[BaseModel]) -> Json:
        return self._references[model, "validation"]

    def reply(self, model: type[BaseModel]) -> Json:
        return self._references[model, "serialization"]

    def resolve(self, schema: Json) -> Json:
        """The schema that a `$ref` points to. Any other schema is returned as it is."""
        return self.named[name] if (name := name_of(schema)) else schema


def name_of(schema: Json) -> str:
    """The name that a reference refers to, or nothing."""
    return str(schema.get("$ref", "")).removeprefix(REFERENCE)
