"""Rolling dice with no character."""
