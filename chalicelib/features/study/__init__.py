"""Kings Court away from a table: positions, records and analysis."""
