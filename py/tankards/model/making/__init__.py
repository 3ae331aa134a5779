"""S4: making a character by a campaign's budget."""
