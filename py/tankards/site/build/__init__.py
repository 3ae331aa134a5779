"""The files of a site."""
