"""A condition in words: what it changes, and how it ends."""

from typing import assert_never

from tankards.mechanics.conditions import Condition, Ending, Stat, StatChange, When, Whose
from tankards.mechanics.lasting import LastingEffect
from tankards.mechanics.modifiers import Modifier
from tankards.model.content.games import Game
from tankards.model.turn.vitals import OWN_ARMOR, armor_total
from tankards.ui.wording.effects import SkillNames
from tankards.ui.wording.words import counted, sentence, signed


def effects_text(condition: Condition, name_of: SkillNames) -> str:
    """Word what it does, as in "-2 to every defence; cannot move"."""
    changes = ", ".join(change_text(each, name_of) for each in condition.changes)
    return "; ".join(filter(None, (changes, condition.text.replace("{n}", "1"))))


def summary_text(condition: Condition, name_of: SkillNames, game: Game | None = None) -> str:
    """Word all of it, as in "+1 Armor · until the fight ends"."""
    parts = (effects_text(condition, name_of), ending_text(condition.ends, game=game))
    return sentence(" · ".join(filter(None, parts)))


def change_text(change: StatChange, name_of: SkillNames) -> str:
    amount = signed(change.amount)
    match change.stat:
        case Stat.ARMOR:
            return f"{amount} Armor"
        case Stat.CHECKS:
            return f"{amount} to every roll"
        case Stat.SKILL:
            return f"{amount} {name_of(change.skill)}"
        case Stat.DEFENCE:
            what = f"defend with {name_of(change.skill)}" if change.skill else "every defence"
            return f"{amount} to {what}"
        case Stat.DAMAGE:
            return f"{change.amount} damage each turn"
        case _:
            assert_never(change.stat)


def ending_text(ends: Ending, whose: str = "", game: Game | None = None) -> str:
    """Word how it ends, and in a `game` that has actions, which one that takes.

    `whose` names the one whose turns are counted, if that is known.
    """
    match ends.when:
        case When.TURN_START | When.TURN_END:
            moment = "start" if ends.when is When.TURN_START else "end"
            owner = whose or ("its giver" if ends.whose is Whose.SOURCE else "its bearer")
            turn = {0: "present", 1: "next"}.get(ends.turns) or f"{_ordinal(ends.turns)} next"
            return f"until the {moment} of {owner}'s {turn} turn"
        case When.USE:
            return "until it has been used once"
        case When.ACTION:
            takes = f", which takes a {ends.action.label} action"
            return f"until “{ends.action_name}”{takes if game and game.has.actions else ''}"
        case When.FIGHT:
            return "until the fight ends"
        case When.REMOVAL:
            return "until it is removed"
        case _:
            assert_never(ends.when)


def chip_text(condition: Condition) -> str:
    """Word it in brief, with any turns that are left, as in "Burning · 2 turns"."""
    ends = condition.ends
    if not ends.is_timed:
        return condition.name
    return f"{condition.name} · {counted(ends.turns, 'turn') if ends.turns else 'this turn'}"


def armor_text(armor: tuple[Modifier, ...]) -> str:
    """Word Armor with the conditions that are in it, as in "Armor 3 (+2 Coat of Slate)"."""
    added = ", ".join(
        f"{signed(each.value)} {each.name}" for each in armor if each.name != OWN_ARMOR
    )
    return f"Armor {armor_total(armor)}{added and f' ({added})'}"


def lasting_text(effect: LastingEffect) -> str:
    """Word what a move gives, as in "4 Health, Prone"."""
    healing = [f"{effect.healing} Health"] if effect.healing else []
    given = ", ".join([*healing, *(chip_text(each) for each in effect.conditions)])
    return given or (effect.limited.how_often if effect.limited else "")


def _ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
