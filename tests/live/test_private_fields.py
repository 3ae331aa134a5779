"""A field reaches players only if it is marked for them."""

from dataclasses import fields, make_dataclass, replace

import pytest

from support.arena import BENDER
from support.fights import SPEAR, avatar_fight, fighter
from support.table import AVATAR
from tankards.live.published import published_entries, published_fight
from tankards.mechanics.field_types import PartyOnly, Public, ScreenOnly
from tankards.mechanics.marks import View
from tankards.mechanics.moves import Move
from tankards.mechanics.turns import Turn
from tankards.model.basics.participants import ONLOOKER
from tankards.model.basics.redaction import redacted
from tankards.model.content.campaign import without_foes
from tankards.model.content.profile import Attack, Profile
from tankards.model.encounter import commands
from tankards.model.encounter.state import Combatant, Encounter, OpenAttack
from tankards.model.encounter.visibility import seen_by
from tankards.model.rolls.log import Audience, LogEntry
from tankards.model.rolls.results import Noted
from tankards.model.turn.vitals import Vitals

PLOT = "The mayor did it."


def with_new_field(value):
    """The value as it would be if its class gained an unmarked field, which holds the plot."""
    grown = make_dataclass("Grown", [("plot", str, "")], bases=(type(value),), frozen=True)
    return grown(**{each.name: getattr(value, each.name) for each in fields(value)}, plot=PLOT)


def planted(value, owner):
    """The value with a new field in each part of it that is an `owner`."""
    if isinstance(value, tuple):
        return tuple(planted(each, owner) for each in value)
    if not hasattr(value, "__dataclass_fields__"):
        return value
    value = replace(
        value, **{f.name: planted(getattr(value, f.name), owner) for f in fields(value)}
    )
    return with_new_field(value) if type(value) is owner else value


def in_mid_attack():
    fight = avatar_fight(fighter("A", BENDER), fighter("B", foe=False), counts=(9, 6))
    encounter = fight.do(commands.Begin("A", SPEAR, "B")).encounter
    return replace(encounter, open_attack=OpenAttack("A", "B", "Club"))


@pytest.mark.parametrize("shows_numbers", [False, True])
@pytest.mark.parametrize(
    "owner", [Encounter, OpenAttack, Combatant, Profile, Attack, Vitals, Turn, Move]
)
def test_a_new_field_of_a_fight_is_sent_to_no_player(owner, shows_numbers):
    encounter = planted(replace(in_mid_attack(), shows_numbers=shows_numbers), owner)
    assert PLOT in repr(encounter)
    assert PLOT not in repr(published_fight(encounter))


@pytest.mark.parametrize("owner", [Combatant, Profile, Attack, Vitals, Turn, Move])
def test_a_new_field_of_a_foe_is_not_on_the_shared_screen(owner):
    encounter = planted(in_mid_attack(), owner)
    assert PLOT in repr(encounter.get("A"))
    assert PLOT not in repr(seen_by(ONLOOKER, encounter).encounter.get("A"))


def test_a_tie_that_a_player_has_won_does_not_tell_the_foes_initiative():
    def sent_with(initiative):
        foe = fighter("A", replace(BENDER, initiative=initiative))
        fight = avatar_fight(foe, fighter("B", foe=False), counts=(5 - initiative, 5))
        return published_fight(fight.do(commands.WinTie("B")).encounter)

    assert sent_with(2).order == ("B", "A")
    assert sent_with(2) == sent_with(3)


def test_a_new_field_of_a_campaign_or_a_log_entry_is_sent_to_no_player():
    entry = with_new_field(LogEntry("e", 0, "", "", Noted("Rain."), audience=Audience.TABLE))
    (sent,) = published_entries([entry])
    assert (sent.result, sent.plot) == (Noted("Rain."), "")
    copy = without_foes(with_new_field(AVATAR))
    assert (copy.characters, copy.tricks, copy.plot) == (AVATAR.characters, AVATAR.tricks, "")


@pytest.mark.parametrize(
    ("view", "seen"),
    [
        (View.SENT, ("a", 2, "", "")),
        (View.SENT_FOE, ("a", 0, "", "")),
        (View.SCREEN, ("a", 0, "c", "")),
    ],
)
def test_each_view_keeps_the_fields_that_are_marked_for_it(view, seen):
    marked = [("a", Public[str]), ("b", PartyOnly[int]), ("c", ScreenOnly[str]), ("d", str)]
    mug = make_dataclass("Mug", marked, frozen=True)
    assert redacted(mug("a", 2, "c", "d"), view) == mug(*seen)
