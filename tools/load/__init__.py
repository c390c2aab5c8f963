"""Load and growth on loopback, as ratios within one run. docs/contributors/reliability.md has the method."""
