"""`kingscourt sign-in-link`: a link that an operator hands to a player, for a site that sends no mail."""

from __future__ import annotations

from pathlib import Path

import click

from ..context import Context
from ..features.accounts.sign_in_codes import PRINTED_FOR, make_printed_code
from ..features.moderation.invitations import invite, log_printed_link
from ..features.moderation.log import Operator
from ..players.addresses import address_id, normal_address, owner_key
from ..players.admission import load_invitation
from ..settings import Settings, SettingsError
from .folders import default_data_folder
from .operator import SiteData
from .public_url import noted_url, url_of_stack


def print_sign_in_link(text: str, data: Path | None, table: str | None, url: str | None) -> None:
    """Print the link alone on standard output. An address with no account is invited, so that it can make one."""
    try:
        address = normal_address(text)
    except ValueError as error:
        raise click.UsageError(f"ADDRESS {error}.") from None
    with SiteData(data, table).store() as store:
        ctx = Context(store=store, settings=_settings(data, table, url))
        [owner] = store.get([owner_key(address)])
        if owner is None and load_invitation(ctx, address_id(address)) is None:
            invite(ctx, Operator(), address)
        else:
            log_printed_link(ctx, Operator(), address, owner.data["player_id"] if owner else None)
        click.echo(f"{ctx.settings.public_url}/#/sign-in?code={make_printed_code(ctx, address)}")
    effect = "signs in to the account of" if owner else "makes a new account for"
    hours = PRINTED_FOR.total_seconds() / 3600
    click.echo(f"This link {effect} {address}, for whoever has it. It works once, within {hours:.0f} hours.", err=True)


def _settings(data: Path | None, table: str | None, url: str | None) -> Settings:
    url = url or (url_of_stack(table) if table else noted_url((data or default_data_folder()).expanduser()))
    if url is None:
        raise click.UsageError("The site's address could not be found. Give it with --url.")
    try:
        return Settings.from_env(public_url=url)
    except SettingsError as error:
        raise click.UsageError(str(error)) from None
