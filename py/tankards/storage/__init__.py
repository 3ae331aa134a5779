"""Saves and files: documents to text and back. Internal; the formats are public."""
