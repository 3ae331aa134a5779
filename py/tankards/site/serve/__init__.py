"""Serving a site, with a broker beside it."""
