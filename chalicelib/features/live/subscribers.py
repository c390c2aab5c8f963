"""On a change to a table, send updates to its sockets and update the pool of pairings."""

from .pool import keep_pool
from .updates import send_updates

SUBSCRIBERS = (send_updates, keep_pool)
