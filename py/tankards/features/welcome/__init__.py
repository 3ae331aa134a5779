"""A first visit."""
