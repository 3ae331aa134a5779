"""A request for a roll as one line that a person can type.

Avoid against 9; fail: 1d6 damage, Prone, Alarm +1
Nessa, Dorrun: Stealth against Gate Guard's Perception
Bandit's Stealth +2 against Perception; success: Inspired
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tankards.mechanics.errors import RulesError
from tankards.mechanics.field_types import MAX_VALUE
from tankards.mechanics.notation import parse_damage
from tankards.model.asking.request import Against, Consequence, RollRequest
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import SHORT_SHEET

NEGATIVE_BALANCE = "Negative Balance"
NOBODY = "A check"  # in place of a person's skill, for one that is just a modifier

_AGAINST = re.compile(r"\s(?:against|vs\.?)\s", re.IGNORECASE)
_SIDE = re.compile(
    r"(?P<weighted>weighted )?(?:(?P<person>.+)'s? )?(?P<skill>.+?)(?: (?P<modifier>[+-]\d{1,9}))?",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"-?\d{1,9}")
_BARE_NUMBER = re.compile(r" (?=\d{1,9}$)")
_OUTCOME = re.compile(r"(fail|failure|success|succeed) ?: ?(.+)", re.IGNORECASE)
_DAMAGE = re.compile(r"(.+) damage( less armou?r)?", re.IGNORECASE)
_STEPS = re.compile(r"(.+) ([+-]\d{1,9})")


@dataclass(frozen=True)
class Names:
    """What a request can name. Of two with one name, the earlier is meant."""

    campaign: Campaign
    party: Sequence[Character] = ()
    people: Sequence[Character] = ()

    @property
    def skills(self) -> dict[str, str]:
        own = (skill for each in self.people for skill in each.profile.skills)
        short = SHORT_SHEET if self.campaign.game.has.monsters else ()
        listed = {each.id: each.name for each in self.campaign.skills}
        return listed | {each.id: each.name for each in (*short, *own) if each.id not in listed}

    @property
    def conditions(self) -> dict[str, str]:
        return {each.id: each.name for each in self.campaign.conditions}

    @property
    def members(self) -> dict[str, str]:
        return {each.id: each.name for each in self.party}

    @property
    def everyone(self) -> dict[str, str]:
        return {each.id: each.name for each in (*self.people, *self.party)}


def read(text: str, names: Names) -> RollRequest:
    """Read a request, or raise a `RulesError` that says what is not understood."""
    roll, _, follows = " ".join(text.replace("’", "'").split()).partition(";")
    who, _, roll = roll.rpartition(":")
    request = _roll(roll.strip(), names)
    if who and who.strip().casefold() != "everyone":
        asked = (_id_of(each, names.members, "character in the party") for each in who.split(","))
        request = replace(request, who=frozenset(asked))
    if not follows.strip():
        return request
    if request.against is Against.NUMBER and request.number is None:
        raise RulesError("Nothing can follow without a number or a person to roll against.")
    return replace(request, consequence=_consequence(follows.strip(), names))


def consequence_text(consequence: Consequence, campaign: Campaign) -> str:
    """List what follows, as in "1d6 damage, Prone, Alarm +1"."""
    damage = " damage" + " less Armor" * consequence.less_armor
    condition = campaign.conditions_by_id.get(consequence.condition)
    parts = (
        consequence.damage and consequence.damage + damage,
        NEGATIVE_BALANCE + damage if consequence.negative_balance else "",
        condition.name if condition else "",
        consequence.track and f"{consequence.track} {consequence.steps:+d}",
    )
    return ", ".join(filter(None, parts))


def _roll(text: str, names: Names) -> RollRequest:
    first, *rest = (_AGAINST if _AGAINST.search(text) else _BARE_NUMBER).split(text, maxsplit=1)
    second = rest[0] if rest else ""
    if not second or _NUMBER.fullmatch(second):
        return replace(_ours(first, names), number=_bounded(second) if second else None)
    if _is_theirs(second):
        return _with_theirs(_ours(first, names), Against.PERSON, second, names)
    if _is_theirs(first):
        return _with_theirs(_ours(second, names), Against.CHECK, first, names)
    raise RulesError(
        f"“{second}” is neither a number nor someone's skill, like Guard's Perception."
    )


def _side(text: str) -> re.Match[str]:
    side = _SIDE.fullmatch(text)
    if side is None:
        raise RulesError("Name the skill to roll, as in “Avoid against 9”.")
    return side


def _is_theirs(text: str) -> bool:
    side = _side(text)
    return bool(side["person"]) or side["skill"].casefold() == NOBODY.casefold()


def _ours(text: str, names: Names) -> RollRequest:
    weighted = _side(text)["weighted"] or ""
    skills = {each.id: each.name for each in names.campaign.skills}
    skill = _id_of(text.removeprefix(weighted), skills, "skill")
    return RollRequest(skill, weighted=bool(weighted))


def _with_theirs(request: RollRequest, against: Against, text: str, names: Names) -> RollRequest:
    side = _side(text)
    if not side["person"] and against is Against.PERSON:
        raise RulesError("Name who resists, as in “Stealth against Guard's Perception”.")
    return replace(
        request,
        against=against,
        person=_id_of(side["person"], names.everyone, "person") if side["person"] else "",
        their_skill=_id_of(side["skill"], names.skills, "skill") if side["person"] else "",
        modifier=_bounded(side["modifier"] or "0"),
        their_weighted=bool(side["weighted"]),
    )


def _consequence(text: str, names: Names) -> Consequence:
    outcome = _OUTCOME.fullmatch(text)
    if outcome is None or ";" in text:
        raise RulesError("After the roll comes either “; fail: …” or “; success: …”.")
    follows = Consequence(on_success=outcome[1].casefold().startswith("succe"))
    for part in filter(None, map(str.strip, outcome[2].split(","))):
        follows = _with_part(follows, part, names)
    return follows


def _with_part(follows: Consequence, part: str, names: Names) -> Consequence:
    damage, steps = _DAMAGE.fullmatch(part), _STEPS.fullmatch(part)
    amount = damage[1] if damage else part
    follows = replace(follows, less_armor=follows.less_armor or bool(damage and damage[2]))
    if amount.casefold() == NEGATIVE_BALANCE.casefold():
        if follows.on_success or not names.campaign.game.has.balance:
            raise RulesError("Only a failed Standard Roll has a Negative Balance.")
        return replace(follows, negative_balance=True)
    if damage and not follows.damage:
        parse_damage(amount)
        return replace(follows, damage=amount)
    if steps and not follows.track:
        return replace(follows, track=steps[1], steps=_bounded(steps[2]))
    if damage or steps or follows.condition:
        raise RulesError(f"“{part}” is one too many: one damage, condition and track can follow.")
    return replace(follows, condition=_id_of(part, names.conditions, "condition"))


def _bounded(digits: str) -> int:
    if abs(int(digits)) > MAX_VALUE:
        raise RulesError(f"{digits} is past the limit of {MAX_VALUE}.")
    return int(digits)


def _id_of(name: str, names: Mapping[str, str], what: str) -> str:
    """Find an id by its whole name, or else by a first word that only one name has."""
    wanted = name.strip().casefold()
    plain = {key: each.replace("’", "'").strip().casefold() for key, each in names.items()}
    whole = [key for key, each in plain.items() if each == wanted]
    begun = [key for key, each in plain.items() if each.startswith(f"{wanted} ")]
    if not whole and len({plain[key] for key in begun}) != 1:
        raise RulesError(f"There is no {what} called “{name.strip()}”.")
    return (whole or begun)[0]
