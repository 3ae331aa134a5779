"""Giving coins, things, rests and levels, and what a character carries."""
