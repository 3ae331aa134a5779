"""The live tables of format 2."""

import json
from typing import Any

from tankards.storage.from_format_2 import logs

# What each of a seat's changes could hold, and the path of the character that it changed.
_PATHS = {
    "vitals": "vitals.wounds",
    "wounds": "vitals.wounds",
    "full_health": "profile.health",
    "tokens": "profile.tokens",
}


def table(data: Any) -> Any:
    """Drop the numbered changes. The GM's copy of a character holds them, and now merges."""
    gone = ("changes_made", "changes_taken", "logged_to")
    new = {key: value for key, value in data.items() if key not in gone}
    if "seats" in data:
        new["seats"] = [*map(_seat, data["seats"])]
    if "taps" in data:
        new["taps"] = [each | {"text": _tap(each["text"])} for each in data["taps"]]
    return new


def _seat(data: Any) -> Any:
    gone = ("agreed", "changes", "copied_at", "fighting")
    unsent = {path for change in data.get("changes", ()) for path in _paths_of(change)}
    return {key: value for key, value in data.items() if key not in gone} | {
        "unsent": sorted(unsent)
    }


def _paths_of(change: Any) -> list[str]:
    """List the paths that a change is to. One from a fight may be to any condition."""
    paths = [_PATHS[key] for key in change if key in _PATHS]
    if "vitals" in change:
        return [*paths, "vitals.conditions"]
    conditions = (*change.get("gained", ()), *change.get("lost", ()))
    keys = (f"{it['condition']['id']} {it.get('source', '')}" for it in conditions)
    return [*paths, *(f"vitals.conditions/{key}" for key in keys)]


def _tap(text: str) -> str:
    tap = json.loads(text)
    commands = [*map(_command, tap.get("commands", ()))]
    entries = [logs.entry(each, "table") for each in tap.get("entries", ())]
    return json.dumps(tap | {"commands": commands, "entries": entries})


def _command(data: Any) -> Any:
    """Rewrite a waiting T&B command, whose roll or movement is now a step inside it."""
    outer = {key: data[key] for key in ("kind", "who", "target") if key in data}
    step = {key: value for key, value in data.items() if key not in outer}
    match data["kind"]:
        case "set-movement":
            return outer | {"kind": "act", "step": step | {"kind": "set-movement"}}
        case "roll-value":
            return outer | {"kind": "act", "step": step | {"kind": "standard-roll"}}
        case "roll-attack":
            return outer | {"roll": step}
        case "roll-defense":
            return outer | {"roll": step | {"value": "defense"}}
    return data
