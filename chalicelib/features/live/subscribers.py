"""A change to a table is told to its sockets, and keeps the pool of pairings in step."""

from .hints import hint_listeners
from .pool import keep_pool

SUBSCRIBERS = (hint_listeners, keep_pool)
