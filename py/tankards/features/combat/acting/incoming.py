"""K7: telling the target of an attack what is coming."""

import htpy as h

from tankards.features.combat.fight import Fight
from tankards.mechanics.conditions import Condition
from tankards.mechanics.effects import TrickEffect
from tankards.model.encounter.state import Combatant
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.terms import term
from tankards.ui.wording.conditions import chip_text, effects_text
from tankards.ui.wording.effects import effect_text
from tankards.ui.wording.words import sentence


def what_is_coming(fight: Fight, defender: Combatant) -> h.Node:
    """Draw what the open attack would do: its damage and bonuses, then each condition."""
    attack, skill_name = fight.seen.incoming, fight.sheet(defender).skill_name
    if attack is None:
        return None

    def condition(given: Condition) -> h.Node:
        does = effects_text(given, skill_name)
        return h.p["On a hit: ", term(given, chip_text(given)), does and f" ({does})"]

    damage = attack.weapon_damage.strip()
    effect = attack.effect
    numbers = effect_text(TrickEffect(attack=effect.attack, bonuses=effect.bonuses), skill_name)
    rest = effect_text(TrickEffect(effect.measures, remarks=effect.remarks), skill_name)
    headline = f"{damage} damage" if damage else numbers
    lines = [
        *([h.p[h.b[sentence(headline)]]] if headline else []),
        *([h.p[sentence(rest)]] if rest else []),
        *map(condition, attack.conditions),
    ]
    group = h.div(class_="incoming", role="group", aria_label="What is coming")
    return bool(lines) and group[icon("swords"), h.div[lines]]
