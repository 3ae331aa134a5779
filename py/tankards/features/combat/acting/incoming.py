"""K7: telling the target of an attack what is coming."""

import htpy as h

from tankards.features.combat.fight import Fight
from tankards.mechanics.conditions import Condition
from tankards.model.encounter.state import Combatant
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.terms import term
from tankards.ui.wording.conditions import chip_text, effects_text
from tankards.ui.wording.words import effect_text, sentence


def what_is_coming(fight: Fight, defender: Combatant) -> h.Node:
    """Draw what the open attack would do: its damage and bonuses, then each condition."""
    attack, skill_name = fight.seen.incoming, fight.sheet(defender).skill_name
    if attack is None:
        return None

    def condition(given: Condition) -> h.Node:
        does = effects_text(given, skill_name)
        return h.p["On a hit: ", term(given, chip_text(given)), does and f" ({does})"]

    damage = attack.weapon_damage.strip()
    built = f"{damage} damage" if damage else effect_text(attack.effect, skill_name)
    return (
        bool(built or attack.conditions)
        and h.div(class_="incoming", role="group", aria_label="What is coming")[
            icon("swords"),
            h.div[built and h.p[h.b[sentence(built)]], map(condition, attack.conditions)],
        ]
    )
