"""Keeping a person's own devices in step."""
