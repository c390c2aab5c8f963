"""A change to a table is told to its sockets, and keeps the pool of pairings in step."""

from .pool import keep_pool
from .updates import send_updates

SUBSCRIBERS = (send_updates, keep_pool)
