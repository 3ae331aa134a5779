"""A combatant's token on the map: how it looks, and how it is read out."""

from typing import NamedTuple

import htpy as h

from tankards.app.taps import call
from tankards.features.combat.map.handlers import pick
from tankards.mechanics.conditions import Condition
from tankards.model.basics.emblems import Emblem
from tankards.model.content.profile import emblem_of
from tankards.model.encounter.state import Combatant, Encounter
from tankards.ui.tap_ids import tap_id
from tankards.ui.widgets.emblems import emblem
from tankards.ui.wording.conditions import chip_text

MOST_TAGS = 2


class Token(NamedTuple):
    """All that the map shows of a combatant. While it stays equal, nothing is drawn again."""

    who: str
    name: str
    foe: bool
    emblem: Emblem
    states: tuple[str, ...]  # each is both a word to read out and a CSS class
    conditions: tuple[Condition, ...]

    @property
    def text(self) -> str:
        """Word it, as in "Bandit (hidden, Burning · 2 turns)"."""
        facts = ", ".join((*self.states, *map(chip_text, self.conditions)))
        return f"{self.name} ({facts})" if facts else self.name


def token_of(encounter: Encounter, who: Combatant, picked: Combatant | None = None) -> Token:
    states = {
        "picked": who is picked,
        "acting": who.id == encounter.round.acting,
        "hidden": who.hidden,
        "defeated": who.defeated,
    }
    held = tuple(each.condition for each in who.vitals.conditions)
    return Token(
        who.id,
        who.name,
        who.foe,
        emblem_of(who.profile),
        tuple(each for each in states if states[each]),
        held,
    )


def piece(encounter_id: str, token: Token) -> h.Element:
    """Draw a token. Its tap is for `map.js`, which picks the token that was dragged.

    Copies of a foe share their emblem, so each also shows the number that ends its name.
    """
    last = token.name.rpartition(" ")[2]
    numbered = last.isdecimal() and token.emblem != Emblem()
    return h.span(
        class_=["piece", "foe" if token.foe else "player", *token.states],
        data_number=last[-3:] if numbered else None,
        data_who=token.who,
        data_tap=tap_id(call(pick, encounter_id, token.who)) if encounter_id else None,
    )[emblem(token.emblem, token.name, token.foe)]


def condition_tags(token: Token) -> h.Node:
    """Draw a token's conditions as tags with their turns left, those that will end first."""
    held = sorted(token.conditions, key=lambda each: not each.ends.is_timed)
    tags = [(each.name, str(each.ends.turns) if each.ends.is_timed else "") for each in held]
    if len(tags) > MOST_TAGS:
        tags[MOST_TAGS - 1 :] = [(f"+{len(tags) - MOST_TAGS + 1} more", "")]
    return [h.span(class_="map-tag", data_name=name, data_turns=turns) for name, turns in tags]
