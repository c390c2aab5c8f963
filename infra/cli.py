"""The options of `kingscourt package` and `kingscourt deploy`."""

import re
from pathlib import Path

import click
from botocore.exceptions import BotoCoreError, ClientError

from . import DeployError
from .account import message_of
from .deploy import deploy_site
from .package import TEMPLATE, ZIP, build_package
from .parameters import read_address, read_domain, read_sender, read_settings

HELP = {"help_option_names": ["-h", "--help"]}


@click.command(context_settings=HELP)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), metavar="DIR", required=True)
def package(out: Path) -> None:
    """Build DIR/deployment.zip and DIR/template.json. This needs PyPI, but not AWS."""
    try:
        build_package(out)
    except OSError as error:
        raise DeployError(f"Cannot write {error.filename or out}: {error.strerror}") from error
    click.echo(f"{out / ZIP}\n{out / TEMPLATE}")


@click.command(context_settings=HELP)
@click.option(
    "--sender", envvar="KINGSCOURT_MAIL_FROM", metavar="ADDRESS", help="Mail's sender. Needed the first time."
)
@click.option("--operator", metavar="ADDRESS", help="Where alarms are mailed.  [default: the sender]")
@click.option("--region", envvar="AWS_REGION", metavar="REGION", help="[default: your AWS profile's]")
@click.option("--name", default="kingscourt", show_default=True, metavar="NAME", help="The stack's. One for each site.")
@click.option("--domain", metavar="NAME", help="A domain of your own, or '' to go back to CloudFront's.")
@click.option(
    "--budget",
    type=click.IntRange(0),
    metavar="USD",
    help="A month's. It sets an alarm, and the engine may use half.  [default: 20]",
)
@click.option(
    "--rate", type=click.IntRange(1, 5000), metavar="N", help="API requests a second, for each method.  [default: 50]"
)
@click.option("--workers", type=click.Choice([2, 5, 20, 100]), help="Lambdas for each queue.  [default: 2]")
@click.option("--memory", type=click.IntRange(512, 10240), metavar="MB", help="The engine's Lambdas.  [default: 1769]")
@click.option("--table", metavar="NAME", help="Use this restored or retained DynamoDB table.")
@click.option("--kms-key", metavar="ARN", help="Use this retained key, which sealed that table's secrets.")
def deploy(
    *,
    sender: str | None,
    operator: str | None,
    region: str | None,
    name: str,
    domain: str | None,
    budget: int | None,
    rate: int | None,
    workers: int | None,
    memory: int | None,
    table: str | None,
    kms_key: str | None,
) -> None:
    """Put the site on AWS, or update it there and keep every game.

    The stack remembers every option but --region and --name, and the KINGSCOURT_ settings in the environment too.
    See docs/operators/hosting.md.
    """
    if not re.fullmatch(r"[a-z][a-z0-9-]{0,29}", name):
        raise DeployError("--name must be up to 30 small letters, digits and hyphens, starting with a letter.")
    if kms_key and not re.fullmatch(r"arn:aws:kms:[\w-]+:\d+:key/[\w-]+", kms_key):
        raise DeployError("--kms-key must be a key's whole ARN.")
    options = {
        "Operator": None if operator is None else read_address(operator, "--operator"),
        "Domain": None if domain is None else read_domain(domain),
        "Budget": budget,
        "Rate": rate,
        "Workers": workers,
        "Memory": memory,
        "ExistingTable": table,
        "ExistingKey": kms_key,
    }
    given = {key: str(value) for key, value in options.items() if value is not None}
    given |= read_settings() | ({} if sender is None else read_sender(sender))
    try:
        click.echo(deploy_site(name, region, given))
    except ClientError as error:
        raise DeployError(f"AWS refused {error.operation_name}: {message_of(error)}") from error
    except BotoCoreError as error:
        raise DeployError(f"{error}. It is safe to run this again.") from error
