"""The loop: a tap changes documents and view state, and everything is saved. Internal."""
