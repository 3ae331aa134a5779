"""Simulating an encounter, to see whether it is fair."""
