"""The error that the `tankards` command reports without a traceback."""


class SiteError(Exception):
    """An error that the user of the command can fix. Its message says how."""
