"""Blocking other players. A block on a guest also applies to the account that takes the guest over."""

from __future__ import annotations

from ..context import Context
from ..errors import ApiError
from .model import MOST_BLOCKED, Player
from .storage import load_players


def blocked_ids(ctx: Context, player: Player) -> list[str]:
    """The ids of the players whom this player has blocked. A guest who has since signed in has their account's id."""
    if not player.blocked:
        return []
    present = {
        other.merged_into or other.id for other in load_players(ctx, player.blocked).values() if not other.deleted
    }
    return sorted(present - {player.id})


def block(ctx: Context, player: Player, other_id: str) -> None:
    if other_id == player.id:
        raise ApiError("not_possible", "You cannot block yourself.")
    blocked = sorted({*blocked_ids(ctx, player), other_id})
    if len(blocked) > MOST_BLOCKED:
        raise ApiError("not_possible", f"You have blocked {MOST_BLOCKED} players. Unblock one first.")
    player.blocked = blocked


def unblock(ctx: Context, player: Player, other_id: str) -> None:
    player.blocked = [blocked for blocked in blocked_ids(ctx, player) if blocked != other_id]
