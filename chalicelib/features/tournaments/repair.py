"""Bringing a tournament and its tables back into agreement.

The tournament's own item says how many rounds there are. A game's result stands wherever it is found: at its table, in
an item of its own, or in its round.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...context import Context
from ...jobs.services import Services
from ...kinds import id_in
from ...players.items import PLAYER
from ...players.model import Player, player_partition
from ...players.storage import RefreshSeats
from ...repair.derived import write_missing
from ...repair.jobs import waiting_tasks
from ...repair.report import Fix
from ...repair.steps import RepairStep, Stage
from ...store import Check, Delete, Expect, Item, Key, Put
from ...store.ranges import walk
from ...tables.change import TableContext
from ...tables.endings import abandon, can_abandon
from ...tables.items import TABLE
from ...tables.model import Fixture, Table, table_key
from ...tables.storage import table_in
from ..accounts.repair import finish_deletion, stand_in_for_missing
from ..play.repair import saving
from .adjudication import Verdict, settle
from .items import TOURNAMENT
from .lists import ENTRIES
from .model import ROUNDS, Pairing, Round, Tournament, round_key, tournament_key
from .refresh import RefreshEntries, refresh_tournament
from .results import (
    DRAW,
    LOSS,
    RESULTS,
    UNFINISHED,
    WIN,
    CountResult,
    GameScore,
    result_key,
    score_of,
    unfinished_entry,
)
from .seating import current_players, fixtures, open_table
from .storage import derived, effects_of, load_rounds, round_item

_VERDICTS: dict[tuple[int, int], Verdict] = {
    (WIN, LOSS): "1-0",
    (LOSS, WIN): "0-1",
    (DRAW, DRAW): "1/2-1/2",
    (LOSS, LOSS): "0-0",
}


class PairedGame(NamedTuple):
    """A pairing that needs a table, with all that is stored of it."""

    fixture: Fixture
    pairing: Pairing
    table: Table | None
    result: Item | None
    unfinished: Item | None

    @property
    def score(self) -> GameScore | None:
        if self.table and self.table.result:
            return score_of(self.table)
        return GameScore.model_validate(self.result.data) if self.result else self.pairing.score


def _games(ctx: Context, tournament: Tournament, rounds: Sequence[Round]) -> Iterator[PairedGame]:
    for one in rounds:
        boards = fixtures(tournament, [one])
        keys = [key for fixture, pairing in boards for key in _keys(fixture, str(pairing.table_id))]
        items = iter(ctx.store.get(keys))
        for (fixture, pairing), table, result, unfinished in zip(boards, items, items, items, strict=True):
            yield PairedGame(fixture, pairing, table_in(table) if table else None, result, unfinished)


def _keys(fixture: Fixture, table_id: str) -> tuple[Key, Key, Key]:
    result = result_key(fixture.tournament_id, fixture.round, fixture.board)
    return table_key(table_id), result, unfinished_entry(fixture, table_id).key


def player_ids(tournament: Tournament) -> set[str]:
    people = (entrant.heir_id or entrant.id for entrant in tournament.entrants if entrant.level is None)
    return set(filter(None, (tournament.organiser_id, *people)))


def require_players(ctx: Context, item: Item) -> Iterator[Fix]:
    tournament = Tournament.from_item(item)
    yield from stand_in_for_missing(ctx, player_ids(tournament))
    for entrant in tournament.entrants:
        if entrant.gone and not entrant.heir_id:
            yield from finish_deletion(ctx, entrant.id)


def repair_derived(ctx: Context, item: Item) -> Iterator[Fix]:
    tournament = Tournament.from_item(item)
    return write_missing(ctx, tournament, derived(tournament))


def repair_rounds(ctx: Context, item: Item) -> Iterator[Fix]:
    """Every round that was paired is stored, and every closed one holds its scores. Otherwise play goes back to it."""
    tournament = Tournament.from_item(item)
    rounds = load_rounds(ctx.store, tournament, 1, tournament.paired)
    rounds = [one for number, one in enumerate(rounds, start=1) if one.number == number]
    paired, closed = len(rounds), min(tournament.closed, len(rounds))
    for one in rounds[:closed]:
        if all(pairing.score for pairing in one.pairings):
            continue
        for game in _games(ctx, tournament, [one]):
            one.pairings[game.fixture.board - 1] = game.pairing.model_copy(update={"score": game.score})
        if not all(pairing.score for pairing in one.pairings):
            paired, closed = (paired, 0) if tournament.all_at_once else (one.number, one.number - 1)
            break
        yield Fix("Rounds given their results", [Put(round_item(tournament, one)), tournament.unchanged()])
    loss = f"Tournament {tournament.id} has lost its pairings from round {paired + 1} on, and makes them again."
    for later in walk(ctx.store, tournament.key.partition):
        if later.key.sort.startswith((ROUNDS, RESULTS, UNFINISHED)) and int(later.key.sort.split("#")[1]) > paired:
            yield Fix("Leftover items removed", [Delete(later.key, later.version), tournament.unchanged()], loss)
    if (paired, closed) != (tournament.paired, tournament.closed):
        effects = effects_of(ctx, tournament, _taken_back(ctx, tournament, paired, closed))
        yield Fix("Tournaments taken back to an earlier round", effects, loss if paired < tournament.paired else None)


def _taken_back(ctx: Context, tournament: Tournament, paired: int, closed: int) -> Tournament:
    after = tournament.clone()
    after.paired, after.begun, after.closed = paired, min(tournament.begun, paired), closed
    after.seated, after.next_round_at = 0, None
    if not after.cancelled:
        after.status, after.cut_short = "playing", None
        for entrant in after.entrants:
            entrant.place = None
    after.wake(ctx.clock())
    return after


def repair_games(ctx: TableContext, item: Item) -> Iterator[Fix]:
    """Every game that has begun has a table, which agrees with its result, and a job takes the tournament on."""
    tournament = Tournament.from_item(_latest(ctx, item))
    rounds = load_rounds(ctx.store, tournament, 1, tournament.paired)
    seating = list(_games(ctx, tournament, rounds[tournament.begun :]))
    seated = max((number for number, game in enumerate(seating, start=1) if game.table), default=0)
    if tournament.status == "playing":
        seating = seating[: max(seated, tournament.seated)]
    else:
        seating, seated = [game for game in seating if game.table], 0
    under_way: list[PairedGame] = []
    for games in (_games(ctx, tournament, rounds[: tournament.begun]), seating):
        for game in games:
            yield from _repair_game(ctx, tournament, game)
            under_way += [] if game.score else [game]
    after = tournament.clone()
    after.seated = max(seated, tournament.seated)
    if tournament.alarm in (None, tournament.paused_until) and _has_stalled(ctx, tournament, under_way):
        after.wake(ctx.clock())
    if after != tournament:
        yield Fix("Tournaments set going again", effects_of(ctx, tournament, after))


def _latest(ctx: Context, item: Item) -> Item:
    """The repair of its rounds may have changed the tournament since it was scanned."""
    return ctx.store.get([item.key])[0] or item


def _has_stalled(ctx: Context, tournament: Tournament, under_way: Sequence[PairedGame]) -> bool:
    """Whether a game goes on that a job should have ended, or a round is over and no job will close it."""
    if under_way:
        entrants = (tournament.entrants[number] for game in under_way for number in game.pairing.players)
        return tournament.cancelled or any(entrant.left == "removed" for entrant in entrants)
    is_open = tournament.status == "playing" and tournament.closed < tournament.begun
    return is_open and not any(waiting_tasks(ctx, CountResult, tournament.id))


def _repair_game(ctx: TableContext, tournament: Tournament, game: PairedGame) -> Iterator[Fix]:
    table, score = game.table, game.score
    _table_key, result, _unfinished = _keys(game.fixture, str(game.pairing.table_id))
    if table is None:
        yield _make_table(ctx, tournament, game)
    elif table.status == "playing" and score:
        after = table.clone()
        settle(after, _VERDICTS[score.halves], table.changed_at)
        loss = f"Table {table.id} has lost its last moves. Its result stands, and is not rated."
        yield Fix("Games ended with their known result", saving(ctx, table, after), loss)
    elif table.status == "playing":
        if game.unfinished is None:
            yield Fix("List entries written", [Put(unfinished_entry(game.fixture, table.id)), table.unchanged()])
    elif score:
        if game.result is None:
            yield Fix("Results given to their tournament", [Put(Item(result, score.dump()), Expect.ABSENT)])
        if game.unfinished:
            yield Fix("List entries removed", [Delete(game.unfinished.key, game.unfinished.version)])


def _make_table(ctx: TableContext, tournament: Tournament, game: PairedGame) -> Fix:
    players = current_players(ctx, [tournament.entrants[number] for number in game.pairing.players])
    verdict = _VERDICTS[game.score.halves] if game.score else None
    effects = open_table(ctx, tournament, game.fixture, game.pairing, players, verdict)
    outcome = "Its result stands, and is not rated" if verdict else "Its game starts again"
    loss = f"Table {game.pairing.table_id} of tournament {tournament.id} has lost any moves that it had. {outcome}."
    return Fix("Tournament tables made again", [*effects, tournament.unchanged()], loss)


def release_unpaired_table(ctx: TableContext, item: Item) -> Iterator[Fix]:
    """A game whose pairing is lost goes on outside the tournament, or is abandoned if it had hardly begun."""
    table = table_in(item)
    if (fixture := table.fixture) is None:
        return
    key = round_key(fixture.tournament_id, fixture.round)
    tournament, stored = ctx.store.get([tournament_key(fixture.tournament_id), key])
    pairings = Round.model_validate(stored.data).pairings if tournament and stored else []
    if all(pairing.table_id != table.id for pairing in pairings):
        after = table.clone()
        after.fixture = None
        if can_abandon(after):
            abandon(after, table.changed_at)
        effects = [*saving(ctx, table, after), Check(key, stored.version if stored else Expect.ABSENT)]
        loss = f"Table {table.id} no longer counts in tournament {fixture.tournament_id}."
        yield Fix("Tables taken out of their tournament", effects, loss)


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


STEPS = (
    RepairStep(Stage.TOURNAMENTS, TOURNAMENT, require_players),
    RepairStep(Stage.TOURNAMENTS, TOURNAMENT, repair_rounds),
    RepairStep(Stage.TOURNAMENTS, TOURNAMENT, repair_games),
    RepairStep(Stage.TOURNAMENTS, TOURNAMENT, repair_derived),
    RepairStep(Stage.PLAYERS, TABLE, release_unpaired_table),
    RepairStep(Stage.PLAYERS, PLAYER, repair_entries),
)
