"""Tankards & Tricks. Only `tankards.mechanics` is public; every other package is internal."""
