"""Downloading your own data."""
