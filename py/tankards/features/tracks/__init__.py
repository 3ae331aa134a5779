"""The GM's controls for tracks."""
