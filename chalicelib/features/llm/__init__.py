"""Language models in a seat, on a player's own key."""
