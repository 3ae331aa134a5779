"""The live tables of format 2."""

import json
from typing import Any


def table(data: Any) -> Any:
    if "taps" not in data:
        return data
    return data | {"taps": [each | {"text": _tap(each["text"])} for each in data["taps"]]}


def _tap(text: str) -> str:
    tap = json.loads(text)
    return json.dumps(tap | {"commands": [*map(_command, tap.get("commands", ()))]})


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
