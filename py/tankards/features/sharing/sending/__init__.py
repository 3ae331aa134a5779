"""Sending something as a link, a QR code or a file."""
