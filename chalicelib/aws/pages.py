"""The pages that CloudFront asks the API's function for, since they carry a preview. The rest come from S3."""

from __future__ import annotations

import base64
from functools import cache
from pathlib import Path
from typing import Any

from ..api.address import caller_address
from ..context import Context
from ..pages.answers import answer

SHELL = Path(__file__).with_name("shell.html")  # added to the Lambda package by `kingscourt package`


@cache
def _shell() -> str:
    return SHELL.read_text(encoding="utf-8")


def answer_page(ctx: Context, event: dict[str, Any]) -> dict[str, Any]:
    headers = {name.lower(): value for name, value in (event.get("headers") or {}).items()}
    network = caller_address(event["requestContext"]["identity"]["sourceIp"], headers, ctx.settings)
    made = answer(ctx, f"/{event['pathParameters']['proxy']}", _shell(), network)
    binary = made.content_type.startswith("image/")
    return {
        "statusCode": int(made.status),
        "headers": {"Content-Type": made.content_type, "Cache-Control": made.caching},
        "body": (base64.b64encode(made.body) if binary else made.body).decode(),
        "isBase64Encoded": binary,
    }
