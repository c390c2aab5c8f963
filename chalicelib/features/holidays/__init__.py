"""Holidays, which stop a player's slow clocks."""
