"""Changing ratings after a game."""
