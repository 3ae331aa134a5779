"""A change to any one field shows in "What changed for you" and "Updating changes".

The documents and their variants are built from type hints, so a new field is tested by itself.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from enum import Enum
from types import NoneType, UnionType
from typing import Union, get_args, get_origin, get_type_hints

from support.table import AVATAR, new_app
from tankards.features.characters.sheet.campaign_changes import changes
from tankards.features.merging.wording import change_lines
from tankards.mechanics.conditions import Condition
from tankards.mechanics.feats import Feat, Skill
from tankards.mechanics.tricks import Trick
from tankards.model.basics.differences import differences
from tankards.model.character.state import Character, new_character
from tankards.model.content.campaign import Campaign, exported
from tankards.model.content.lookup import Content
from tankards.model.content.profile import Attack, Profile
from tankards.model.content.sheet import Sheet
from tankards.ui.wording.differences import difference_lines


def members(hint):
    union = get_origin(hint) in (Union, UnionType)
    return [each for each in get_args(hint) if each is not NoneType] if union else [hint]


def sample(hint):
    """Make a value with every part filled in: a list has an item of each kind that it can hold."""
    hint = members(hint)[0]
    hint = getattr(hint, "__supertype__", hint)
    if is_dataclass(hint):
        hints = get_type_hints(hint)
        return hint(**{each.name: sample(hints[each.name]) for each in fields(hint)})
    if get_origin(hint) is tuple:
        return tuple(map(sample, members(get_args(hint)[0])))
    if get_origin(hint) is Mapping:
        return {"x": sample(get_args(hint)[1])}
    return next(iter(hint)) if issubclass(hint, Enum) else {str: "x", int: 2, bool: False}[hint]


def variants(value, where="", skip=()):
    """Yield where it changed and the new value, for each smallest change to `value`."""
    if is_dataclass(value):
        for name in (each.name for each in fields(value) if each.name not in skip):
            for place, new in variants(getattr(value, name), f"{where}.{name}"):
                yield place, replace(value, **{name: new})
    elif isinstance(value, tuple):
        yield where, value[1:]
        for n, item in enumerate(value):
            for place, new in variants(item, f"{where}[{n}]"):
                yield place, (*value[:n], new, *value[n + 1 :])
    elif isinstance(value, dict):
        yield where, {}
        yield from ((place, {"x": new}) for place, new in variants(value["x"], f"{where}[x]"))
    elif isinstance(value, Enum):
        yield where, list(type(value))[1]
    else:
        yield where, {str: "y", int: 3, bool: True}[type(value)]


CAMPAIGN = exported(sample(Campaign))
ATTACKS = (Attack("x", "x", "x", condition="x"),)
HERO = new_character(
    "hero", Profile("x", "x", attacks=ATTACKS, feats=("x",), tricks=("x",)), CAMPAIGN
)
LISTS = {"skills": Skill, "feats": Feat, "tricks": Trick, "conditions": Condition}


def told_to_the_player(campaign):
    return changes(Sheet(HERO.profile, HERO.cached_content, campaign), HERO.outline)


APP = new_app(hosted=())


def told_before_an_update(held, arriving):
    return change_lines(APP, replace(held, outline=None), replace(arriving, outline=None))


def untold(cases, told):
    """List the places whose change gets no line, or one that reads the same before and after."""
    cases = list(cases)
    assert cases
    return [where for where, new in cases if not told(new) or "x → x" in " ".join(told(new))]


def entry_variants():
    """An entry with another id is another entry, and the sheet then lists its own as missing."""
    for name, kind in LISTS.items():
        for where, new in variants(sample(kind), name, skip=("id",)):
            yield where, {name: (new,)}


def test_a_player_is_told_of_any_change_to_a_skill_feat_trick_or_condition():
    cases = ((where, replace(CAMPAIGN, **lists)) for where, lists in entry_variants())
    only_a_colour = ["skills.element"]
    assert (told_to_the_player(CAMPAIGN), untold(cases, told_to_the_player)) == ([], only_a_colour)


def test_a_player_is_told_of_any_change_to_the_campaign_that_bears_on_a_sheet():
    cases = variants(CAMPAIGN, skip=(*LISTS, "characters", "foes", "encounters", "news", "history"))
    which_copy_it_is = [".id", ".revision", ".based_on"]
    known_to_one_device = [
        ".own_edits",
        ".last_sent",
        ".from_starter_file",
        ".published_foes",
        ".known_values",
    ]
    true_of_any_with_feats = [".with_tricks"]
    assert untold(cases, told_to_the_player) == (
        which_copy_it_is + true_of_any_with_feats + known_to_one_device
    )


def test_an_update_lists_any_change_to_a_character():
    # These are never merged, and its copies are tested below.
    kept = {
        name: getattr(HERO, name)
        for name in ("turn", "outline", "is_copy", "sent_at", "news", "cached_content")
    }
    hints = get_type_hints(Character)
    rest = {
        each.name: sample(hints[each.name]) for each in fields(Character) if each.name not in kept
    }
    held = Character(**rest, **kept)
    told_by_the_profile = "level_choices"
    told_as_totals = "belongings"
    skipped = (*kept, "campaign", "id", "game", told_by_the_profile, told_as_totals)
    cases = variants(held, skip=skipped)
    which_fight_times_it = [".vitals.conditions[0].fight"]
    assert untold(cases, lambda new: told_before_an_update(held, new)) == which_fight_times_it
    assert told_before_an_update(held, replace(held, sent_at=1)) == []


def test_an_update_lists_any_change_to_a_characters_own_copies():
    cases = (
        (where, replace(HERO, cached_content=replace(HERO.cached_content, **lists)))
        for where, lists in entry_variants()
    )
    assert untold(cases, lambda new: told_before_an_update(HERO, new)) == []


def test_a_field_that_has_no_wording_of_its_own_is_called_by_its_name():
    @dataclass(frozen=True)
    class Lasting:
        rounds: int
        ends_on_hit: bool

    @dataclass(frozen=True)
    class LaterTrick(Trick):
        lasting_effect: Lasting | None = None

    def told(old, new):
        versions = (
            Content(tricks=(LaterTrick("t", "Trip", "melee", 4, lasting_effect=each),))
            for each in (old, new)
        )
        return difference_lines(differences(*versions), Sheet(HERO.profile, Content(), AVATAR))

    assert told(None, Lasting(2, True)) == ["Trip: lasting effect none → rounds 2, ends on hit on"]
    assert told(Lasting(2, True), Lasting(3, True)) == ["Trip, lasting effect: rounds 2 → 3"]
