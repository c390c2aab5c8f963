"""Repairing a player: their address, their places in lists, what their games add up to, and what tables show of them.

Ratings and progress are counted again from the tables. A game that counts toward either writes the player's own item
in the same transaction, so if that item is unchanged when the count is saved, no game has been missed.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ..features.guest_expiry.jobs import tables_of
from ..features.ladder.counting import add_game
from ..features.ladder.progress import Progress, load_progress
from ..features.ratings.changes import finishing_places
from ..features.tournaments.lists import ENTRIES
from ..features.tournaments.model import Tournament, tournament_key
from ..features.tournaments.refresh import RefreshEntries, refresh_tournament
from ..jobs.services import Services
from ..players.addresses import owner_key
from ..players.expiry import first_expiry
from ..players.model import Player, player_partition
from ..players.ratings import Rating, rate
from ..players.storage import RefreshSeats, derived_items, load_players, looks_of, player_writes
from ..store import Check, Item
from ..store.ranges import walk
from ..tables.model import Table
from ..tables.views.listings import MEMBER
from .deletions import stand_in_for_missing
from .derived import has_migrated, is_still_to_come, write_missing
from .jobs import waiting_tasks
from .kinds import id_in
from .report import Fix


def list_entries(player: Player) -> list[Item]:
    owner = [Item(owner_key(player.email), {"player_id": player.id})] if player.email else []
    return [*derived_items(player), *owner]


def require_heir(ctx: Services, item: Item) -> Iterator[Fix]:
    if heir_id := Player.from_item(item).merged_into:
        yield from stand_in_for_missing(ctx, [heir_id])


def repair_address(ctx: Services, item: Item) -> Iterator[Fix]:
    """If two players have one address, it stays with the one that it signs in to."""
    player = Player.from_item(item)
    owner = ctx.store.get([owner_key(player.email)])[0] if player.email else None
    if owner is None or owner.data["player_id"] == player.id:
        return
    rival = load_players(ctx, [owner.data["player_id"]]).get(owner.data["player_id"])
    if rival and rival.email == player.email:
        after = player.model_copy(update={"email": None})
        writes = [*player_writes(player, after, ctx.clock()), rival.unchanged(), Check(owner.key, owner.version)]
        loss = f"Player {player.id} has no mail address, since player {rival.id} has the same one."
        yield Fix("Addresses that two players had", writes, loss)


def repair_derived(ctx: Services, item: Item) -> Iterator[Fix]:
    player = Player.from_item(item)
    entries, expiry = list_entries(player), first_expiry(player)
    if not has_migrated(ctx, "index-players"):
        entries = [entry for entry in entries if entry.key.partition not in ("NAMES", "BOTS")]
    if expiry and not (is_still_to_come(ctx, *expiry) and has_migrated(ctx, "index-players")):
        entries = [entry for entry in entries if entry.key != expiry[0].key]
    return write_missing(ctx, player, entries)


def repair_ratings(ctx: Services, item: Item) -> Iterator[Fix]:
    """A rating counts exactly the games whose tables show a change to it. A table that awaits its change adds it."""
    player = Player.from_item(item)
    if player.gone:
        return
    games, moved, latest = Counter[str](), Counter[str](), dict[str, tuple[int, Table, int]]()
    for table in tables_of(ctx, player):
        for number, seat in enumerate(table.seats):
            if seat.player_id == player.id and seat.rating and seat.rating_change is not None:
                games[table.game] += 1
                moved[table.game] += seat.rating_change
                if table.game not in latest or seat.rating.games >= latest[table.game][0]:
                    latest[table.game] = seat.rating.games, table, number
    ratings = {}
    for game, (_games, table, number) in latest.items():
        held, shown = player.ratings.get(game, Rating()), Rating().shown + moved[game]
        if (held.games, held.shown) != (games[game], shown):
            last = rate([seat.rating or Rating() for seat in table.seats], finishing_places(table))[number]
            held = Rating(mu=last.mu + shown - last.shown, sigma=last.sigma, games=games[game], met=held.met)
        ratings[game] = held
    if ratings != player.ratings:
        after = player.model_copy(update={"ratings": ratings})
        yield Fix("Ratings counted again", player_writes(player, after, ctx.clock()))


def repair_progress(ctx: Services, item: Item) -> Iterator[Fix]:
    player = Player.from_item(item)
    if player.gone:
        return
    held = load_progress(ctx, player.id)
    counted = Progress(player_id=player.id, version=held.version)
    for table in tables_of(ctx, player):
        if table.counted_for == player.id:
            add_game(ctx, counted, table)
    if _results(counted) != _results(held):
        yield Fix("Results against the engine counted again", [counted.put(), player.unchanged()])


def _results(progress: Progress) -> dict[str, tuple[int, int, int]]:
    return {game: (tally.wins, tally.losses, tally.draws) for game, tally in progress.games.items()}


def repair_snapshots(ctx: Services, item: Item) -> Iterator[Fix]:
    """A table that shows the player as they no longer are needs a refresh that has yet to reach it."""
    player, tasks = Player.from_item(item), None
    for table in tables_of(ctx, player):
        if _is_behind(table, player):
            tasks = _refreshes(ctx, player) if tasks is None else tasks
            if not any(_will_reach(task, table) for task in tasks):
                job = RefreshSeats().job(player.id, ctx.clock())
                yield Fix("Jobs written", [job.put(), player.unchanged(), table.unchanged()])
                return


def _is_behind(table: Table, player: Player) -> bool:
    if player.gone or (player.banned and table.status == "waiting" and table.host_id == player.id):
        return True
    now = player.snapshot
    seated = (seat.snapshot for seat in table.seats if seat.snapshot and seat.snapshot.id == player.id)
    declined = (seat.declined_by for seat in table.seats if seat.declined_by and seat.declined_by.id == player.id)
    outdated = (not shown.looks_like(now) if table.status == "finished" else shown != now for shown in seated)
    return any(outdated) or any(shown.name != now.name for shown in declined)


def _refreshes(ctx: Services, player: Player) -> list[RefreshSeats]:
    """The waiting refreshes, less those that will give way to a later one."""
    tasks = waiting_tasks(ctx, RefreshSeats, player.id)
    return [task for task in tasks if player.gone or task.looks in (None, looks_of(player))]


def _will_reach(task: RefreshSeats, table: Table) -> bool:
    return (task.after or "") < MEMBER + table.id and not (task.only and table.status == "finished")


def repair_entries(ctx: Services, item: Item) -> Iterator[Fix]:
    """A tournament that shows the player as they no longer are needs a refresh too."""
    player = Player.from_item(item)
    for entry in walk(ctx.store, player_partition(player.id), ENTRIES):
        [stored] = ctx.store.get([tournament_key(id_in(entry.key.sort))])
        if stored and refresh_tournament(ctx, player.id, Tournament.from_item(stored)):
            coming = any(not (task.after or task.only) for task in waiting_tasks(ctx, RefreshSeats, player.id))
            under_way = waiting_tasks(ctx, RefreshEntries, player.id)
            if not (coming or any((task.after or "") < entry.key.sort for task in under_way)):
                job = RefreshEntries().job(player.id, ctx.clock())
                yield Fix("Jobs written", [job.put(), Check(stored.key, stored.version)])
                return
