"""What programs use: API tokens and webhooks."""
