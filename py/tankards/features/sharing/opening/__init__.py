"""Opening a link or a file."""
