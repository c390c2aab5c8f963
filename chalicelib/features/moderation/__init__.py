"""Reports, and what an operator can do."""
