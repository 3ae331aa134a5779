"""Tricks: their cards, and the spender."""
