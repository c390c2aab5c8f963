"""The built-in engine at a table: its moves, draws, hints and takebacks, and its share of time."""
