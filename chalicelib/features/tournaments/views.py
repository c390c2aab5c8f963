"""A tournament as one caller may see it. Each field is put in by name, so nothing stored can leak by accident."""

from __future__ import annotations

from collections.abc import Sequence

from .entries import why_closed
from .lists import TournamentRow
from .model import MOST_PLAYERS, Round, Tournament
from .replies import TournamentGame, TournamentRound, TournamentStanding, TournamentView
from .standings import EntrantStanding, standings


def view_tournament(tournament: Tournament, rounds: Sequence[Round], player_id: str | None) -> TournamentView:
    organiser = player_id is not None and player_id == tournament.organiser_id
    return TournamentView(
        **TournamentRow.of(tournament).model_dump(),
        invite=tournament.invite if organiser else None,
        organiser=organiser,
        you=player_id if tournament.entrant(player_id) else None,
        joinable=tournament.status != "finished" and why_closed(tournament) is None,
        most_players=MOST_PLAYERS[tournament.format],
        break_seconds=tournament.break_seconds,
        holidays=tournament.holidays,
        next_round_at=None if tournament.paused_until else tournament.next_round_at,
        paused=tournament.paused_until is not None,
        cut_short=tournament.cut_short,
        standings=show_standings(tournament, rounds),
        schedule=[_show_round(tournament, one) for one in rounds],
    )


def show_standings(tournament: Tournament, rounds: Sequence[Round]) -> list[TournamentStanding]:
    return [_show_standing(standing) for standing in standings(tournament, rounds)]


def _show_standing(standing: EntrantStanding) -> TournamentStanding:
    entrant = standing.entrant
    return TournamentStanding(
        player_id=entrant.id,
        name=entrant.name,
        rank=standing.rank,
        points=standing.halves / 2,
        buchholz=standing.buchholz,
        sonneborn_berger=standing.sonneborn_berger,
        **standing.record,
        bot=bool(entrant.bot),
        level=entrant.level,
        rating=entrant.rating,
        left="removed" if entrant.left == "banned" else entrant.left,
        gone=bool(entrant.gone),
    )


def _show_round(tournament: Tournament, one: Round) -> TournamentRound:
    return TournamentRound(
        tables=[pairing.table_id for pairing in one.pairings if pairing.table_id],
        byes=[tournament.entrants[number].id for number in one.byes],
        games=[
            TournamentGame(
                table_id=pairing.table_id,
                players=[tournament.entrants[number].id for number in pairing.players],
                points=[halves / 2 for halves in pairing.score.halves] if pairing.score else None,
                forfeit=bool(pairing.score and pairing.score.absent),
            )
            for pairing in one.pairings
        ],
    )
