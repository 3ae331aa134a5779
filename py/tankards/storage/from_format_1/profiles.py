"""How a profile changed from format 1 to format 2."""

import re
from typing import Any

from tankards.mechanics.errors import RulesError
from tankards.mechanics.notation import parse_damage

# What format 1 skipped at either end of a roll, such as the footnote's star in "1d6*".
_SKIPPED = re.compile(r"^[\s'\"`!?*_=]+|(?<![\s.,;:'\"`!?*_=])[\s.,;:'\"`!?*_=]+$")


def profile(data: Any) -> Any:
    """Migrate a profile's attacks. Malformed data is passed on, for the converter to report."""
    match data:
        case {"attacks": list(attacks)}:
            return data | {"attacks": [*map(_attack, attacks)]}
    return data


def _attack(data: Any) -> Any:
    """Move marks that format 1 skipped, and that format 2 refuses, into the damage's label."""
    match data:
        case {"damage": str(damage)} if _SKIPPED.search(damage) and not _is_readable(damage):
            marks = " ".join(each.strip() for each in _SKIPPED.findall(damage)).strip()
            labelled = f"{_SKIPPED.sub('', damage)} # {marks}"
            if _is_readable(labelled):
                return data | {"damage": labelled}
    return data


def _is_readable(damage: str) -> bool:
    try:
        parse_damage(damage)
    except RulesError:
        return False
    return True
