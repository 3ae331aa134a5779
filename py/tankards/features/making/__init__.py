"""Making a character, and taking a new level, step by step."""
