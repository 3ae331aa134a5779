"""C5: the odds beside Buildup and Defense, which compete for the same Secondary action."""

from fractions import Fraction

import htpy as h

from tankards.mechanics.odds import checks
from tankards.mechanics.turns import Turn
from tankards.model.content.sheet import Sheet
from tankards.ui.turn.handle import Foe
from tankards.ui.wording.words import percent


def best_defense_odds(sheet: Sheet, turn: Turn, foe: Foe | None, modifier: int) -> h.Node:
    """Draw what a Defense check changes, if it is made with the best defence against this foe."""
    if foe is None:
        return None
    return defense_odds(sheet, turn, foe, sheet.best_defence_against(foe.upgrades), modifier)


def buildup_odds(sheet: Sheet, turn: Turn, foe: Foe | None, bonus: int, skill: str = "") -> h.Node:
    """How a Buildup check at `bonus` changes the chance that the best attack hits."""
    if foe is None or not sheet.campaign.show_odds:
        return None
    odds = _weigh(sheet, turn, foe, sheet.best_defence.skill, bonus)
    # S3: what lasts for one roll goes to the Buildup check, and is gone by the attack.
    later = _weigh(sheet.after_roll(skill), turn, foe, sheet.best_defence.skill, bonus)
    return _shift("to hit", odds.hit, later.hit_with_buildup)


def defense_odds(sheet: Sheet, turn: Turn, foe: Foe | None, skill: str, modifier: int) -> h.Node:
    """How a Defense check with this skill and modifier changes the chance to be hit."""
    if foe is None or not sheet.campaign.show_odds:
        return None
    odds = _weigh(sheet, turn, foe, skill, sheet.attack_bonus, modifier)
    return _shift("to be hit", odds.be_hit, odds.be_hit_with_defense)


def _weigh(
    sheet: Sheet, turn: Turn, foe: Foe, defence_skill: str, buildup: int, defense_modifier: int = 0
) -> checks.Secondary:
    return checks.secondary(
        attack=sheet.attack_bonus,
        defence=sheet.passive(defence_skill).total - sheet.settings.passive_base,
        defense_check=sheet.defense_bonus(defence_skill) + defense_modifier,
        foe_attack=foe.attack_against(defence_skill),
        foe_defence=foe.defence,
        buildup=buildup,
        held_buildup=turn.buildup,
        held_defense=turn.defense.total if turn.defense else None,
        settings=sheet.settings,
    )


def _shift(what: str, without: Fraction, with_it: Fraction) -> h.Node:
    return h.span(class_="odds line")[f" {what} {percent(without)}\u00a0→\u00a0{percent(with_it)}"]
