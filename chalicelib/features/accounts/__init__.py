"""Guests and accounts: signing in, signing out and deletion."""
