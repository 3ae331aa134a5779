"""How a campaign changed from format 1 to format 2."""

from typing import Any

from tankards.storage.from_format_1.profiles import profile

# Format 1 told the copy of a starter's edited file by how its id began.
_FROM_STARTER_FILE = ("avatar-by-hand", "tankards-by-hand")


def campaign(data: dict[str, Any]) -> dict[str, Any]:
    """Migrate a campaign, adding fields for what `draft`, `sent` and its id implied."""
    new = {key: value for key, value in data.items() if key != "draft"}
    if data.get("draft") is True:
        new["own_edits"] = "draft"
    elif data.get("sent") == data.get("revision", 1):
        new["own_edits"] = "sent"
    if str(data.get("id")).startswith(_FROM_STARTER_FILE):
        new["from_starter_file"] = True
    for key in ("characters", "foes"):
        if isinstance(data.get(key), list):
            new[key] = [*map(profile, data[key])]
    return new
