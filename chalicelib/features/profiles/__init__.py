"""Profiles, leaderboards and blocks."""
