"""Writing on a sheet."""
