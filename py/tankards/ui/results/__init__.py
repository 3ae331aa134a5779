"""Draws results: in the tray, in the log, and the card that both show."""
