"""Evenings of play: the log by evening, its search, and recaps."""
