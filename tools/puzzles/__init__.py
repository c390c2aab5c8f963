"""Mining Kings Court puzzles from self-play, and checking them. docs/contributors/puzzles.md has the commands."""
