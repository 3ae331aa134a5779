"""A fight as the GM keeps it."""
