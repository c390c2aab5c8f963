"""A request's query and body as models, or a 400 that names the field."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from ..errors import ApiError

Model = TypeVar("Model", bound=BaseModel)

MOST_JSON_BYTES = 16_384
_LONGEST_FIELD_NAME = 80


def parse_query(model: type[Model], query: Mapping[str, str]) -> Model:
    try:
        return model.model_validate(query)
    except ValidationError as error:
        raise _refusal(error) from None


def parse_body(model: type[Model], raw: bytes) -> Model:
    """Parse a JSON body. pydantic's parser limits nesting and refuses lone surrogates, which Python's does not."""
    if len(raw) > MOST_JSON_BYTES:
        raise ApiError("too_large", f"The request's body is over {MOST_JSON_BYTES:,} bytes.")
    try:
        return model.model_validate_json(raw.strip() or b"{}", strict=True)
    except ValidationError as error:
        raise _refusal(error) from None


def _refusal(error: ValidationError) -> ApiError:
    """The 400 for a validation error. It names the field but never quotes the value, which might be a secret."""
    faults = error.errors(include_input=False)
    fault = next((fault for fault in faults if fault["type"] == "extra_forbidden"), faults[0])
    if fault["type"] == "json_invalid":
        return ApiError("bad_request", f"The body is not valid JSON: {fault['ctx']['error']}.")
    field = ".".join(map(str, fault["loc"])).encode(errors="replace").decode()[:_LONGEST_FIELD_NAME]
    if fault["type"] == "value_error":
        message = str(fault["ctx"]["error"])
    elif fault["type"].startswith("union_tag"):
        field, message = f"{field}.kind", f"must be one of {fault['ctx'].get('expected_tags', 'the listed kinds')}"
    else:
        message = "there is no such field" if fault["type"] == "extra_forbidden" else fault["msg"]
    return ApiError("bad_request", f"{field or 'body'}: {message[:1].lower()}{message[1:]}.")
