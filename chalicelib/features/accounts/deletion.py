"""Deleting an account. Jobs then erase what it has left elsewhere."""

from __future__ import annotations

from ...context import Context
from ...players.addresses import address_id, owner_key
from ...players.model import Player
from ...store import Delete, Write
from .erasure import Erase, request_vacuum
from .sign_in_codes import tickets_key

DELETED = "Deleted player"


def delete_account(ctx: Context, player: Player) -> list[Write]:
    """Only the id stays, which tells the player's tables that they have gone."""
    released = release_address(player.email) if player.email else []
    player.deleted = True
    return [forget(ctx, player), *released, request_vacuum(player.id, ctx.clock())]


def release_address(address: str) -> list[Write]:
    """Delete every item that holds an address which an account gives up, so that none has to be found later."""
    return [Delete(owner_key(address)), Delete(tickets_key(address_id(address)))]


def forget(ctx: Context, player: Player) -> Write:
    """Blank a player who has gone, and return the job that erases their other items.

    Every field goes back to its default unless it is named here, so that one added later is forgotten too.
    """
    blank = Player(id=player.id, name=DELETED, created_at=player.created_at)
    for name in Player.model_fields.keys() - {"version", "deleted", "merged_into"}:
        setattr(player, name, getattr(blank, name))
    return Erase().job(player.id, ctx.clock()).put()
