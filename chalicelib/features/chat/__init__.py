"""Chat between a table's players."""
