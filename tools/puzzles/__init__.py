"""Mining Kings Court puzzles from self-play, and checking them. docs/players/puzzles.md has the commands."""
