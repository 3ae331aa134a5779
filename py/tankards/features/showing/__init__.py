"""Show to the table: what is up now, and all that was shown."""
