"""A tournament goes on by steps: pair a round, make its tables, close it. Each is one write, so it happens once."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from ...context import Context
from ...store import Put
from ...store.effects import Effect
from ...tables.change import TableContext
from . import round_robin
from .adjudication import end_stray_games
from .model import Pairing, Round, Tournament
from .organising import end, start_on_time
from .results import LOSS, UNFINISHED, WIN, GameScore, tournament_partition
from .seating import current_players, seat_some
from .standings import award_places, standings
from .storage import (
    announce_tournament,
    change_tournament,
    load_rounds,
    load_schedule,
    open_results,
    round_item,
    with_results,
)

MOST_STEPS = 25  # in one job, which must end well within its lease
NO_SHOWS_ALLOWED = 2  # in a row


def advance(ctx: TableContext, tournament_id: str) -> bool:
    """Take the steps that are due. Returns whether there are more."""
    for _ in range(MOST_STEPS):
        alarm = change_tournament(ctx, tournament_id, partial(_step, ctx)).alarm
        if alarm is None or alarm > ctx.clock():
            return False
    return True


def count_result(ctx: Context, tournament_id: str) -> None:
    """Announce a result, and close the round if no game is unfinished. Any earlier result costs one small read."""
    announce_tournament(ctx, tournament_id)
    if not ctx.store.range(tournament_partition(tournament_id), UNFINISHED, limit=1):
        change_tournament(ctx, tournament_id, partial(_close_if_over, ctx))


def _step(ctx: TableContext, tournament: Tournament) -> Sequence[Effect]:
    """Take the tournament's next step.

    The alarm stays due while there is more to do, so its job lasts until the end.
    """
    now = ctx.clock()
    if tournament.alarm is None or tournament.alarm > now:
        return []
    if tournament.status == "waiting":
        start_on_time(tournament, now)
    elif tournament.status == "finished" or tournament.closed < tournament.begun:
        if not end_stray_games(ctx, tournament):
            if tournament.paused_until and tournament.paused_until <= now:  # a slow round can outlast a pause
                tournament.paused_until = None
            tournament.alarm = tournament.paused_until
            return _close_if_over(ctx, tournament)
    elif tournament.begun < tournament.paired:
        return seat_some(ctx, tournament)
    elif (due := max(tournament.next_round_at or now, tournament.paused_until or now)) > now:
        tournament.alarm = due
    else:
        tournament.next_round_at = tournament.paused_until = None
        return _pair(ctx, tournament)
    return []


def _pair(ctx: TableContext, tournament: Tournament) -> list[Put]:
    earlier, present = load_schedule(ctx.store, tournament), _present(ctx, tournament)
    if len(present) < 2:
        end(tournament, "too_few_players", ctx.clock())
    elif tournament.format == "round_robin":
        last = int(tournament.rounds or 0) if tournament.all_at_once else tournament.paired + 1
        pairings = (round_robin.pair_round(len(tournament.entrants), n + 1) for n in range(tournament.paired, last))
        return [_draw_up(ctx, tournament, *each, present) for each in pairings]
    else:
        from . import swiss

        if paired := swiss.pair_round(len(tournament.entrants), present, earlier, int(tournament.rounds or 0)):
            return [_draw_up(ctx, tournament, *paired, present)]
        end(tournament, "no_pairing", ctx.clock())
    _crown(ctx, tournament, earlier)
    return []


def _crown(ctx: Context, tournament: Tournament, rounds: Sequence[Round]) -> None:
    """Award the podium places.

    Bans are checked afresh: a ban resigns its player's game, and that result can arrive before the news of the ban.
    """
    players = current_players(ctx, tournament.entrants)
    for entrant in tournament.entrants:
        if (player := players.get(entrant.id)) and player.banned and not entrant.disqualified:
            entrant.left = "banned"
    award_places(standings(tournament, rounds))


def _present(ctx: TableContext, tournament: Tournament) -> list[int]:
    """The entrants who can be paired. Players are read afresh, since a ban, deletion or sign-in may be very recent."""
    active = {number: tournament.entrants[number] for number in tournament.active}
    players = current_players(ctx, list(active.values()))
    taken = {entrant.id for entrant in tournament.entrants}
    present = []
    for number, entrant in active.items():
        player = players.get(entrant.id)
        if player and (player.deleted or player.banned or (player.id != entrant.id and player.id in taken)):
            continue
        taken.add(player.id if player else entrant.id)
        present.append(number)
    return present


def _draw_up(
    ctx: Context, tournament: Tournament, pairs: round_robin.Pairs, byes: list[int], present: Sequence[int]
) -> Put:
    """Store the next round's pairings. In a round robin, a player whose opponent has left wins by forfeit."""
    pairings = []
    for first, second in pairs:
        absent = tuple(seat for seat, number in enumerate((first, second)) if number not in present)
        if not absent:
            pairings.append(Pairing(players=(first, second), table_id=ctx.new_id()))
        elif len(absent) == 1:
            score = GameScore(halves=(LOSS, WIN) if absent == (0,) else (WIN, LOSS), absent=absent)
            pairings.append(Pairing(players=(first, second), score=score))
    tournament.paired += 1
    one = Round(number=tournament.paired, pairings=pairings, byes=[number for number in byes if number in present])
    return Put(round_item(tournament, one))


def _close_if_over(ctx: Context, tournament: Tournament) -> list[Put]:
    if tournament.status != "playing" or tournament.closed == tournament.begun:
        return []
    stored = load_rounds(ctx.store, tournament, 1, tournament.begun)
    rounds = with_results(tournament, stored, open_results(ctx.store, tournament))
    closing, now = rounds[tournament.closed :], ctx.clock()
    if not all(pairing.score for one in closing for pairing in one.pairings):
        return []
    tournament.closed = tournament.begun
    if tournament.closed == tournament.rounds:
        end(tournament, None, now)
        _crown(ctx, tournament, rounds)
    else:
        _drop_absentees(tournament, rounds[-NO_SHOWS_ALLOWED:])
        tournament.next_round_at = now + timedelta(seconds=tournament.break_seconds)
        tournament.alarm = max(tournament.next_round_at, tournament.paused_until or now)
    return [Put(round_item(tournament, one)) for one in closing]


def _drop_absentees(tournament: Tournament, latest: Sequence[Round]) -> None:
    """Stop pairing players who keep missing their games, so that no round waits for them. They can rejoin."""
    no_shows = [
        pairing.players[seat]
        for one in latest
        for pairing in one.pairings
        for seat in (pairing.table_id and pairing.score and pairing.score.absent) or ()
        if one.number > (tournament.entrants[pairing.players[seat]].back_after or 0)
    ]
    for number in tournament.active:
        if no_shows.count(number) == NO_SHOWS_ALLOWED:
            tournament.entrants[number].left = "absent"
