"""The migration from format 2 to format 3, on plain data."""

from typing import Any

from tankards.storage.from_format_2 import fights, logs, tables


def migrate(kind: str, data: Any) -> Any:
    """Rewrite what a storage key, file or link of this `kind` holds."""
    match kind:
        case "character":
            return fights.character(data)
        case "sent-character":
            return fights.sent_character(data)
        case "encounter":
            return fights.encounter(data)
        case "log":
            return [*map(logs.entry, data)]
        case "note":
            return _page(data)
        case "table":
            return tables.table(data)
        case "preferences":
            return _preferences(data)
        case "backup":
            return {key: value for key, value in data.items() if key != "notes"} | {
                "pages": [*map(_page, data.get("notes", ()))],
                "characters": [*map(fights.character, data.get("characters", ()))],
                "encounters": [*map(fights.encounter, data.get("encounters", ()))],
                "log": [*map(logs.entry, data.get("log", ()))],
                "preferences": _preferences(data.get("preferences", {})),
            }
    return data


def _preferences(data: Any) -> Any:
    """Keep the assumed foe's defence as a bonus: what it had over the usual passive base of 5."""
    new = {key: value for key, value in data.items() if key != "foe_defence"}
    return new | ({"foe_defence_bonus": data["foe_defence"] - 5} if "foe_defence" in data else {})


def _page(data: Any) -> Any:
    """Make a page of a campaign's private notes. It keeps their id, so that its copies meet."""
    return data | {"campaign": data["id"], "campaign_name": data["name"], "name": "Private notes"}
