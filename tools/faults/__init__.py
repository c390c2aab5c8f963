"""Checks that nothing is lost when things fail. docs/contributors/reliability.md has the method."""
