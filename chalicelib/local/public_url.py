"""Finding a site's public address from a command, which seldom runs with the site's own settings."""

from __future__ import annotations

from pathlib import Path

URL_FILE = "public-url.txt"


def note_url(folder: Path, url: str) -> None:
    """Record in a data folder the address at which `serve` offers it."""
    (folder / URL_FILE).write_text(f"{url}\n", encoding="utf-8")


def noted_url(folder: Path) -> str | None:
    """The address at which a data folder was last served, if it has been."""
    path = folder / URL_FILE
    return path.read_text(encoding="utf-8").strip() if path.is_file() else None


def url_of_stack(table: str) -> str | None:
    """The address of the site on AWS that uses this DynamoDB table, if the caller may see its stack."""
    import boto3
    from botocore.exceptions import BotoCoreError, ClientError

    try:
        for page in boto3.client("cloudformation").get_paginator("describe_stacks").paginate():
            for stack in page["Stacks"]:
                outputs = {output["OutputKey"]: output["OutputValue"] for output in stack.get("Outputs", [])}
                if outputs.get("Table") == table and "SiteUrl" in outputs:
                    return str(outputs["SiteUrl"])
    except (BotoCoreError, ClientError):
        return None
    return None
