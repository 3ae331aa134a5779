"""The log entries of format 2."""

from typing import Any


def entry(data: Any, audience: str = "") -> Any:
    """Turn the mark of a roll for the GM's eyes into an audience. Any other gets `audience`."""
    new = {key: value for key, value in data.items() if key != "for_gm"}
    audience = "gm" if data.get("for_gm") else audience
    return new | {"audience": audience} if audience else new
