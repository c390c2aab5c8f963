"""What mail, push and webhooks share: whom to tell of what, and posting to a player's address safely."""
