"""Kings Court puzzles, and each player's results at them."""
