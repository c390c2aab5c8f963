"""Facts about the site itself: its name, its games, its health and its API reference."""
