"""Who sits at a table: opening one, joining, rematches, and players who change or leave."""
