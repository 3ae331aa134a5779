"""Links and files, going out and coming in."""
