"""Looking at tables and playing at them: moves, draws, resignation and the clock's job."""
