"""Pictures: picking and shrinking one, storing it, and drawing it."""
