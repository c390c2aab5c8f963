"""What a link to a table, a profile, a puzzle or a tournament shows in a chat app: only what a stranger may see."""

from __future__ import annotations

from collections.abc import Callable

from ..context import Context
from ..errors import ApiError
from ..features.puzzles.collection import daily_puzzle, find_puzzle
from ..features.tournaments.lists import load_summaries
from ..features.tournaments.replies import TournamentSummary
from ..games import GAMES
from ..players.storage import load_player
from ..rules.game import Json
from ..tables.storage import load_table
from ..tables.views.replies import TableSummary
from ..tables.views.rows import summarise
from ..tables.views.wording import explanation, list_of, verdict, who
from .shell import ICON, Preview

PICTURES = "/pictures/"


def _picture(game: str, state: Json) -> str:
    poster = GAMES[game].poster
    return f"{PICTURES}{game}/{poster().name_of(state)}.png" if poster else ICON


def _table(ctx: Context, table_id: str) -> Preview:
    table = summarise(load_table(ctx, table_id), None)
    game = GAMES[table.game].rules.title
    names = [who(table, number) for number, seat in enumerate(table.seats) if seat.kind != "open"]
    if table.status == "waiting":
        title = f"Play {game} with {list_of(names)}" if names else f"Play {game}"
    else:
        title = f"{game}: {' v '.join(names)}" if names else game
    return Preview(title, _how_it_stands(table), _picture(table.game, table.state), table.game)


def _how_it_stands(table: TableSummary) -> str:
    if table.result:
        return f"{verdict(table)}. {explanation(table)}"
    return "The table waits for players." if table.status == "waiting" else "The game is under way. Come and watch."


def _profile(ctx: Context, player_id: str) -> Preview:
    player = load_player(ctx, player_id)
    ratings = [
        f"{rating.shown}{'?' * rating.provisional} in {GAMES[game].rules.title}"
        for game, rating in player.ratings.items()
    ]
    rated = f"Rated {list_of(ratings)}. " if ratings else ""
    return Preview(player.snapshot.name, f"{rated}See their games, or challenge them.")


def _tournament(ctx: Context, tournament_id: str) -> Preview:
    for it in load_summaries(ctx.store, [tournament_id]):
        form = "Swiss" if it.format == "swiss" else "round robin"
        about = f"A {GAMES[it.game].rules.title} {form}, organised by {it.organiser_name}."
        return Preview(it.name, f"{about} {_how_far(it)}")
    raise ApiError("not_found", "There is no such tournament.")


def _how_far(tournament: TournamentSummary) -> str:
    if winners := [one.name for one in tournament.podium if one.place == 1]:
        return f"Won by {list_of(winners)}."
    over = "It was cancelled." if tournament.cancelled else "It is over."
    return {"waiting": "It waits for players.", "playing": "Follow it live."}.get(tournament.status, over)


def _puzzle(ctx: Context, puzzle_id: str) -> Preview:
    is_daily = puzzle_id == "daily"
    puzzle = daily_puzzle(ctx.clock().date()) if is_daily else find_puzzle(puzzle_id)
    if puzzle is None:
        raise ApiError("not_found", "There is no such puzzle.")
    title = "Today’s Kings Court puzzle" if is_daily else f"A Kings Court puzzle, rated {puzzle.rating}"
    return Preview(title, puzzle.task, _picture("kings-court", {"position": puzzle.position}))


# By a path's first part. Each raises ApiError if there is no such thing.
PREVIEWS: dict[str, Callable[[Context, str], Preview]] = {
    "t": _table,
    "review": _table,
    "p": _profile,
    "tournaments": _tournament,
    "puzzles": _puzzle,
}
PUBLIC_PREVIEWS = {"puzzles"}  # these name nobody, so a members-only site shows them too
