"""A plan replies in the same change as the move that it answers."""

from .planning import follow_plans

SUBSCRIBERS = (follow_plans,)
