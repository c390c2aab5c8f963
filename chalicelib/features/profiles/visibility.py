"""Which of a player's games and tournaments their profile shows to a viewer.

Whoever has the id of a table or a tournament can see it, so a profile lists a private one only to those who took part.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...players.model import player_partition
from ...store import Item, Store
from ...tables.model import UNPLAYED, table_key
from ...tables.storage import table_in
from ...tables.views.replies import TableSummary
from ...tables.views.rows import summary_in
from ..tournaments.lists import ENTRIES, PODIUMS, load_summaries, tournament_id_in
from ..tournaments.replies import TournamentSummary


def shown_games(store: Store, viewer_id: str | None, rows: Sequence[Item]) -> list[TableSummary | None]:
    """For each row of a player's finished tables, the game, or None if the profile does not show it to this viewer."""
    games = list(map(summary_in, rows))
    played = [game for game in games if game.you is not None and game.result and game.result.reason not in UNPLAYED]
    shown = {game.id for game in played if viewer_id and any(seat.player_id == viewer_id for seat in game.seats)}
    shown |= _public_ids(store, [game for game in played if game.id not in shown])
    return [game.for_spectator() if game.id in shown else None for game in games]


def _public_ids(store: Store, games: Sequence[TableSummary]) -> set[str]:
    """The ids of the games that were paired, listed in the lobby, or part of a listed tournament."""
    tournaments = load_summaries(store, sorted({game.tournament_id for game in games if game.tournament_id}))
    listed = {tournament.id for tournament in tournaments if tournament.listed}
    public = {game.id for game in games if game.pairing or game.tournament_id in listed}
    # A row does not say whether its table was listed.
    unknown = [table_key(game.id) for game in games if not (game.pairing or game.tournament_id)]
    tables = [table_in(item) for item in store.get(unknown) if item] if unknown else []
    return public | {table.id for table in tables if table.listed}


def shown_podiums(store: Store, viewer_id: str | None, podiums: Sequence[Item]) -> list[TournamentSummary | None]:
    """For each of a player's podiums, the tournament, or None if it is unlisted and the viewer had no part in it."""
    ids = list(map(tournament_id_in, podiums))
    entered = _entered_ids(store, viewer_id, podiums) if viewer_id else set()
    shown = {each.id: each for each in load_summaries(store, ids) if each.listed or each.id in entered}
    return [shown.get(tournament_id) for tournament_id in ids]


def _entered_ids(store: Store, player_id: str, podiums: Sequence[Item]) -> set[str]:
    """The ids of those tournaments that a player entered or organised. An entry's key ends as a podium's does."""
    partition = player_partition(player_id)
    keys = [item.key._replace(partition=partition, sort=item.key.sort.replace(PODIUMS, ENTRIES, 1)) for item in podiums]
    return {tournament_id_in(entry) for entry in store.get(keys) if entry}
