"""How characters and encounters changed from format 1 to format 2."""

from typing import Any

from tankards.mechanics.field_types import MAX_NAME
from tankards.model.content.profile import named
from tankards.storage.from_format_1.profiles import profile

Data = dict[str, Any]


def character(data: Data) -> Data:
    """Migrate a character, whose wounds move into `vitals`."""
    return _fighter(data)


def encounter(data: Data) -> Data:
    """Migrate an encounter. A hit names its attacker by id, and a fight gets a preparation."""
    old = data.get("combatants", [])
    by_name = {named(each["profile"]["name"]): each for each in reversed(old)}
    by_id = {each["id"]: each for each in old}
    hits = [
        _hit(each, by_name.get(each["attacker"], {}), by_id[each["target"]])
        for each in data.get("hits", [])
    ]
    combatants = [*map(_combatant, old)]
    for number, each in enumerate(combatants):  # only one combatant can be a saved character
        if any(each["character"] == earlier["character"] for earlier in combatants[:number]):
            each["character"] = ""
    data = data | {"combatants": combatants, "hits": hits}
    started = data.get("round", {}).get("number")
    return (
        data | {"prepared": {"combatants": [*map(_before_the_fight, combatants)]}}
        if started
        else data
    )


def _hit(hit: Data, attacker: Data, target: Data) -> Data:
    """Migrate a hit. Damage yet to be called out was stored as 0, and Armor was read later."""
    to_be_called = attacker.get("turn", {}).get("elsewhere") and not hit["damage"]
    armor = target["profile"].get("armor", 0)
    return hit | {
        "attacker": attacker.get("id", ""),
        "damage": None if to_be_called else hit["damage"],
        "armor": [{"name": "Armor", "value": armor}] if armor else [],
    }


def _before_the_fight(combatant: Data) -> Data:
    """Guess a combatant's prepared state, which format 1 did not keep: unhurt, with no turn."""
    lasting = ("id", "profile", "kept", "character", "foe", "surprised", "square")
    turn = {"mode": combatant["turn"]["mode"]}
    return {key: combatant[key] for key in lasting if key in combatant} | {"turn": turn}


def _combatant(data: Data) -> Data:
    """Migrate a combatant, whose `source` becomes `character` and `follows_sheet`."""
    data = _fighter(data)
    source, targets = data.pop("source", ""), data.pop("targets", [])
    if targets:
        data["turn"]["move"]["targets"] = targets
    # One with conditions of its own keeps them, and its own Health, in place of its sheet's.
    shared = "kept" in data and not data["vitals"]["conditions"]
    return data | {"follows_sheet": bool(source), "character": source if shared else ""}


def _fighter(data: Data) -> Data:
    data = data | {"profile": profile(data["profile"])}
    vitals = {
        "wounds": data.pop("wounds", 0),
        "conditions": _conditions(data.pop("conditions", "")),
    }
    return data | {"vitals": vitals, "turn": _turn(data.get("turn", {}))}


def _conditions(text: str) -> list[Data]:
    """Make free text a condition that lasts until removed. A long text is its reminder too."""
    name = " ".join(text.split())
    if not name:
        return []
    condition = {"id": name.casefold()[:MAX_NAME], "name": name[:MAX_NAME].rstrip()}
    return [{"condition": condition | {"text": name if len(name) > MAX_NAME else ""}}]


def _turn(turn: Data) -> Data:
    turn = dict(turn)
    called_out = turn.pop("elsewhere", False)
    if move := turn.get("move"):
        turn["move"] = _move(move) | {"announced": called_out}
    return turn | {"mode": "called-out" if called_out else "here"}


def _move(move: Data) -> Data:
    """Migrate a move. The GM's modifier was one among the rest, and gets a field of its own."""
    modifiers = move.get("modifiers", [])
    given = [each for each in modifiers if each["name"] == "modifier"]
    rest = [each for each in modifiers if each not in given]
    return move | {"modifiers": rest, "modifier": sum(each["value"] for each in given)}
