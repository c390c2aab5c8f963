"""A finished game against the engine counts toward its player's progress."""

from .counting import count_progress

SUBSCRIBERS = (count_progress,)
