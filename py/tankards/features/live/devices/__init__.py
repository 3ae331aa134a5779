"""What the GM's device and a player's do at a live table."""
