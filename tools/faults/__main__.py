"""`./run faults`: each command prints what it did, and fails if an invariant broke."""

from __future__ import annotations

import math
import shutil
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from . import coverage, crashes, tally
from .backups import Method

MOST_SHOWN = 30
SMALL_DISK = 64 * 2**20


@click.group()
def main() -> None:
    """Check that nothing is lost when things fail."""


@main.command(context_settings={"show_default": True})
@click.option("--operations", type=click.IntRange(1), default=100_000, help="Requests and jobs, amid faults.")
@click.option("--store", type=click.Choice(["sqlite", "dynamodb"]), default="sqlite", help="DynamoDB is moto.")
@click.option("--seed", default=1, help="The first run's; each further run has the next.")
@click.option("--runs", type=click.IntRange(1), default=4, help="They share the operations, each in its own process.")
@click.option("--players", type=click.IntRange(4), default=24, help="Regulars in each run; visitors come on top.")
@click.option("--without-version-condition", is_flag=True, help="Save tables blindly, to see the checks fail.")
def simulate(operations: int, store: str, seed: int, runs: int, players: int, without_version_condition: bool) -> None:
    """Play both games while every call to the store, the queue and the mail server can fail."""
    sites = coverage.store_sites()
    run = partial(
        tally.simulate,
        operations=math.ceil(operations / runs),
        store=store,
        players=players,
        version_condition=not without_version_condition,
    )
    total = tally.add_up(run, range(seed, seed + runs))
    click.echo("\n".join([*coverage.report(total.hits, sites), "", *total.lines()]))
    _conclude(total.violations)


@main.command(context_settings={"show_default": True})
@click.option("--method", type=click.Choice(["export", "torn"]), default="export", help="Torn is item by item.")
@click.option("--operations", type=click.IntRange(1), default=1500, help="In each run, besides those during backups.")
@click.option("--store", type=click.Choice(["sqlite", "dynamodb"]), default="sqlite", help="DynamoDB is moto.")
@click.option("--seed", default=1, help="The first run's; each further run has the next.")
@click.option("--runs", type=click.IntRange(1), default=20)
@click.option("--players", type=click.IntRange(4), default=8, help="Regulars in each run; visitors come on top.")
def restore(method: Method, operations: int, store: str, seed: int, runs: int, players: int) -> None:
    """Back the site up in the middle of a storm, restore and repair it, and play on to the end."""
    run = partial(tally.simulate, operations=operations, store=store, players=players, backup=method)
    total = tally.add_up(run, range(seed, seed + runs))
    click.echo("\n".join(total.lines()))
    _conclude(total.violations)


@main.command()
def kill() -> None:
    """Kill the real server again and again under load, and then while the engine thinks."""
    with TemporaryDirectory() as first, TemporaryDirectory() as second:
        _report(crashes.kill_under_load(Path(first), tables=40, kills=10), crashes.abandon_engine_work(Path(second)))


@main.command()
@click.option(
    "--small-disk",
    type=click.Path(exists=True, file_okay=False),
    help="A folder on a file system of 64 MB or less, to fill for real. Otherwise the server's file size is limited.",
)
def disk(small_disk: str | None) -> None:
    """Fill the real server's disk under load, and free it again."""
    if small_disk and shutil.disk_usage(small_disk).total > SMALL_DISK:
        raise click.BadParameter("that file system is too large to fill", param_hint="--small-disk")
    with TemporaryDirectory(dir=small_disk) as folder:
        _report(crashes.fill_disk(Path(folder), tables=10, fill=crashes.by_ballast if small_disk else crashes.by_limit))


def _report(*outcomes: crashes.Outcome) -> None:
    for outcome in outcomes:
        click.echo(outcome.summary)
    _conclude([violation for outcome in outcomes for violation in outcome.violations])


def _conclude(violations: list[str]) -> None:
    for violation in violations[:MOST_SHOWN]:
        click.echo(f"FAIL {violation}")
    click.echo(f"{len(violations):,} violations")
    sys.exit(1 if violations else 0)


if __name__ == "__main__":
    main(prog_name="./run faults")
