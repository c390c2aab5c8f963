"""Push notifications, by Web Push (RFCs 8030, 8291 and 8292)."""
