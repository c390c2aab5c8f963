"""The engine's review of a finished game."""
