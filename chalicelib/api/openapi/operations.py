"""One route as an OpenAPI operation."""

from __future__ import annotations

import re
from http import HTTPStatus
from itertools import groupby

from ...context import ID_PATTERN
from ...errors import STATUSES
from ...games import GAMES
from ...llm import PROVIDER_NAMES
from ...rules.game import Json
from ...tables.views.replies import TableView
from ..problems import Problem
from ..request import LONGEST_IDEMPOTENCY_KEY
from ..routing import Access, Route
from .errors import codes_of
from .examples import BLANK, TEXT_REPLIES, TEXT_REQUESTS, example_of
from .prose import unwrap
from .schemas import Schemas, Use

PARAMETERS = {
    "If-None-Match": {
        "name": "If-None-Match",
        "in": "header",
        "description": "The `ETag` of the reply that you hold. The answer is 304 while that is still current.",
        "schema": {"type": "string"},
    },
    "Idempotency-Key": {
        "name": "Idempotency-Key",
        "in": "header",
        "description": "Any text, new for each request. Sent again with the same body, the request is done only once.",
        "schema": {"type": "string", "minLength": 1, "maxLength": LONGEST_IDEMPOTENCY_KEY},
    },
}

HEADERS = {
    "ETag": {"description": "Names this reply, for `If-None-Match`.", "required": True, "schema": {"type": "string"}},
    "Location": {"description": "Where to go.", "required": True, "schema": {"type": "string"}},
    "Retry-After": {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer", "minimum": 1}},
    "WWW-Authenticate": {"description": "`Bearer`.", "required": True, "schema": {"type": "string"}},
}

CALLERS = {
    Access.OPEN: "Needs no token.",
    Access.OPTIONAL: "Needs no token, but one that is sent must be good.",
    Access.TABLE: "Needs a token.",
    Access.SEATED: "Needs the token of a seated player.",
    Access.PLAYER: "Needs a session token or an API token.",
    Access.ACCOUNT: "Needs a session token: an API token is refused.",
    Access.OPERATOR: "Needs the session token of an account whose address is in `KINGSCOURT_OPERATORS`.",
}

_FOR_MEMBERS = "On a members-only site (`GET /site`) it needs a member's."
_ERROR_HEADERS = {401: "WWW-Authenticate", 429: "Retry-After", 503: "Retry-After"}
_ID = {"type": "string", "pattern": ID_PATTERN}
_IN_PATH: dict[str, Json] = {  # any other is an id
    "provider": {"schema": {"type": "string", "enum": list(PROVIDER_NAMES)}},
    "line": {"description": "The line's number, from 1.", "schema": {"type": "integer", "minimum": 1}},
    "seat": {"description": "The seat's number, from 0.", "schema": {"type": "integer", "minimum": 0, "maximum": 3}},
}


def models_of(route: Route) -> list[Use]:
    body, reply = route.types.get("body", bytes), route.types["return"]
    uses: list[Use] = [] if body is bytes else [(body, "validation")]
    return uses if reply in (str, type(None)) else [*uses, (reply, "serialization")]


def operation(route: Route, schemas: Schemas) -> Json:
    summary, *paragraphs = unwrap(route.handler.__doc__ or "").split("\n\n")
    summary, _, rest = summary.partition(". ")
    described: Json = {
        "operationId": route.handler.__name__,
        "summary": summary.removesuffix("."),
        "description": "\n\n".join(filter(None, [rest, *paragraphs, _callers(route)])),
        "security": _security(route),
        "parameters": [*_path_parameters(route), *_query_parameters(route), *_header_parameters(route)],
    }
    if "body" in route.types:
        described["requestBody"] = _body(route, schemas)
    return described | {"responses": _successes(route, schemas) | _failures(route, schemas)}


def _callers(route: Route) -> str:
    depends_on_site = route.access in (Access.OPEN, Access.OPTIONAL) and not route.public
    return f"{CALLERS[route.access]} {_FOR_MEMBERS}" if depends_on_site else CALLERS[route.access]


def _security(route: Route) -> list[Json]:
    if route.access not in (Access.OPEN, Access.OPTIONAL):
        return [{"token": []}]
    return [] if route.access is Access.OPEN and route.public else [{"token": []}, {}]


def _json_content(schema: Json, schemas: Schemas) -> Json:
    return {"application/json": {"schema": schema, "example": example_of(schema, schemas)}}


def _path_parameters(route: Route) -> list[Json]:
    names = re.findall(r"{(\w+)}", route.path)
    known = _IN_PATH | {"game": {"schema": {"type": "string", "enum": list(GAMES)}}}
    return [{"name": name, "in": "path", "required": True, **known.get(name, {"schema": _ID})} for name in names]


def _query_parameters(route: Route) -> list[Json]:
    if "query" not in route.types:
        return []
    alone = Schemas([(route.types["query"], "validation")])
    query = alone.resolve(alone.request(route.types["query"]))
    required = query.get("required", ())
    return [_in_query(name, field, required=name in required) for name, field in query["properties"].items()]


def _in_query(name: str, field: Json, *, required: bool) -> Json:
    """A query parameter's schema, without null: a client leaves the parameter out instead."""
    schema = {key: value for key, value in field.items() if value is not None}
    description = {"description": schema.pop("description")} if "description" in schema else {}
    options = [option for option in schema.pop("anyOf", [{}]) if option != {"type": "null"}]
    schema |= options[0] if len(options) == 1 else {"anyOf": options}
    return {"name": name, "in": "query", "required": required, **description, "schema": schema}


def _header_parameters(route: Route) -> list[Json]:
    taken = {"If-None-Match": route.etag, "Idempotency-Key": route.idempotency_key}
    return [{"$ref": f"#/components/parameters/{name}"} for name in taken if taken[name]]


def _body(route: Route, schemas: Schemas) -> Json:
    if route.types["body"] is bytes:
        text = _text_content(TEXT_REQUESTS.get(route.handler.__name__))
        # openapi-python-client cannot send plain text, and leaves the route out unless the file has a schema.
        # It names no type, since "string" would stop a TypeScript client from sending a Blob.
        file = text["text/plain"] | {"schema": {"description": "The same text, as the bytes of a file."}}
        return {"required": True, "content": text | {"application/octet-stream": file}}
    schema = schemas.request(route.types["body"])
    fields = schemas.resolve(schema)
    # A missing body is read as an empty object.
    return {"required": "required" in fields or "properties" not in fields, "content": _json_content(schema, schemas)}


def _text_content(example: str | None, media_type: str = "text/plain") -> Json:
    return {media_type: {"schema": {"type": "string"}, "example": example or BLANK}}


def _successes(route: Route, schemas: Schemas) -> Json:
    returned = route.types["return"]
    reply: Json = {"description": HTTPStatus(route.status).phrase}
    if returned is str:
        reply["content"] = _text_content(TEXT_REPLIES.get(route.handler.__name__), route.media_type)
    elif returned is not type(None):
        reply["content"] = _json_content(schemas.reply(returned), schemas)
    if route.status == HTTPStatus.SEE_OTHER:
        reply["headers"] = _header("Location")
    elif route.etag or returned is TableView:
        reply["headers"] = _header("ETag")
    unchanged = {"304": {"description": "The reply that you hold is still current.", "headers": _header("ETag")}}
    return {str(route.status): reply} | (unchanged if route.etag else {})


def _failures(route: Route, schemas: Schemas) -> Json:
    """A route's error replies, by status.

    Codes are listed as examples, since an enum would make clients refuse new ones.
    """
    replies = {}
    for status, group in groupby(codes_of(route), STATUSES.__getitem__):
        examples = {code: {"$ref": f"#/components/examples/{code}"} for code in group}
        replies[str(status)] = {
            "description": ", ".join(f"`{code}`" for code in examples),
            **({"headers": _header(_ERROR_HEADERS[status])} if status in _ERROR_HEADERS else {}),
            "content": {"application/problem+json": {"schema": schemas.reply(Problem), "examples": examples}},
        }
    return replies


def _header(name: str) -> Json:
    return {name: {"$ref": f"#/components/headers/{name}"}}
