"""Sending characters, campaigns and packs out, and taking them in."""
