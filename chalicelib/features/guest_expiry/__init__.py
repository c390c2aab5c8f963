"""Deleting guests who have been away for longer than their cookie lasts."""
