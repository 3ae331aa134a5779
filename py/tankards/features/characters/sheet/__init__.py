"""A character in play."""
