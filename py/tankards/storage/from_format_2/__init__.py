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
        case "table":
            return tables.table(data)
        case "backup":
            return data | {
                "characters": [*map(fights.character, data.get("characters", ()))],
                "encounters": [*map(fights.encounter, data.get("encounters", ()))],
                "log": [*map(logs.entry, data.get("log", ()))],
            }
    return data
