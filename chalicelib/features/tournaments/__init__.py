"""Tournaments: who plays whom, at ordinary tables, and who is ahead."""
