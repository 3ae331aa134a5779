"""Characters and encounters of format 2."""

from typing import Any

from tankards.mechanics.field_types import MAX_VALUE, WRITING


def fighter(data: Any) -> Any:
    """Move a fighter's band of movement into its turn."""
    rest = {key: value for key, value in data.items() if key != "movement"}
    if "movement" not in data:
        return rest
    return rest | {"turn": data.get("turn", {}) | {"movement": data["movement"]}}


def character(data: Any) -> Any:
    """Tell whose it is apart from when it was sent, and grant waiting levels by their number."""
    new = {
        key: value for key, value in fighter(data).items() if key not in ("as_of", "levels_waiting")
    }
    if data.get("as_of"):
        new |= {"is_copy": True, "sent_at": data["as_of"]}
    if data.get("levels_waiting"):
        new["level_granted"] = min(
            data["profile"].get("level", 1) + data["levels_waiting"], MAX_VALUE
        )
    return new


def sent_character(data: Any) -> Any:
    sent = {key: value for key, value in data["character"].items() if key != "as_of"}
    new = {key: value for key, value in data.items() if key != "notes_left_out"}
    left_out = [WRITING.name] if data.get("notes_left_out") else []
    return new | {
        "character": character(sent),
        "at": data["character"].get("as_of", 0),
        "left_out": left_out,
    }


def encounter(data: Any) -> Any:
    prepared = {"prepared": _with_combatants(data["prepared"])} if data.get("prepared") else {}
    return _with_combatants(data) | prepared


def _with_combatants(data: Any) -> Any:
    is_running = data.get("round", {}).get("number", 0) > 0
    return data | {"combatants": [_combatant(it, is_running) for it in data.get("combatants", ())]}


def _combatant(data: Any, is_running: bool) -> Any:
    """Note of one with no Health left that it fell that way, or else that it fights on."""
    vitals = data.get("vitals", {})
    if data.get("profile", {}).get("health", 10) > vitals.get("wounds", 0):
        return fighter(data)
    if data.get("defeated"):
        return fighter(data) | {"fell": True}
    if not is_running:
        return fighter(data)
    for_its_sheet = {"left_standing": True} if data.get("character") else {}
    return fighter(data) | {"vitals": vitals | {"fights_on": True}} | for_its_sheet
