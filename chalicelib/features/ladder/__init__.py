"""The ladder: a player's progress against the engine's levels."""
