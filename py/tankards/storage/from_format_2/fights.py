"""Characters and encounters of format 2."""

from typing import Any


def fighter(data: Any) -> Any:
    """Move a fighter's band of movement into its turn."""
    rest = {key: value for key, value in data.items() if key != "movement"}
    if "movement" not in data:
        return rest
    return rest | {"turn": data.get("turn", {}) | {"movement": data["movement"]}}


def encounter(data: Any) -> Any:
    prepared = {"prepared": _with_combatants(data["prepared"])} if data.get("prepared") else {}
    return _with_combatants(data) | prepared


def _with_combatants(data: Any) -> Any:
    return data | {"combatants": [*map(fighter, data.get("combatants", ()))]}
