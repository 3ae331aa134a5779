"""What a new campaign, entry or part of a Trick starts as. Each is valid as it starts."""

import re
from collections.abc import Container, Mapping
from dataclasses import replace
from typing import assert_never, get_args

from tankards.mechanics.conditions import Condition, Ending, Stat, StatChange, When
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.feats import Feat, Needs, Skill
from tankards.mechanics.tricks import (
    DAMAGE,
    OF_AN_ATTACK,
    Add,
    AttackBonus,
    CostInitiative,
    Effect,
    Form,
    GiveCondition,
    GrantCheck,
    PlainText,
    Quantity,
    Recipient,
    RestoreHealth,
    SharedLimit,
    Trick,
    Upgrade,
)
from tankards.model.authoring.parts import PartKind, TrickPart, parts_of
from tankards.model.basics.ids import free_id
from tankards.model.content.campaign import Campaign, OwnEdits, changeable_skills
from tankards.model.content.entry_kinds import CampaignEntry, EntryKind
from tankards.model.content.games import Game
from tankards.model.content.profile import DEFENSE, REFLEXES, Profile, blank_monster
from tankards.model.content.sample_encounters import SampleEncounter

USUAL_DC = 4
USUAL_HEALING = 4
EFFECT_KINDS: Mapping[str, type[Effect]] = {each.kind: each for each in get_args(Effect)}


def campaign(campaign_id: str, name: str, game: Game) -> Campaign:
    """Make a blank campaign, with only the skills that its game cannot do without."""
    skills = essential_skills(game)
    return Campaign(id=campaign_id, name=name, game=game, own_edits=OwnEdits.DRAFT, skills=skills)


def essential_skills(game: Game) -> tuple[Skill, ...]:
    """Return the skills that a game's combat rounds roll."""
    match game:
        case Game.TANKARDS:  # T8 and T9
            defense = Skill(DEFENSE, "Defense", "Warrior", defence=True)
            return defense, Skill(REFLEXES, "Reflexes", "Warrior")
        case Game.AVATAR:
            return ()
        case _:
            assert_never(game)


def entry(home: Campaign, kind: EntryKind, skill: str = "") -> CampaignEntry:
    """Make a blank entry, with no id or name. `skill` is its skill, or a subskill's parent."""
    match kind:
        case EntryKind.SKILLS:
            parent = home.skills_by_id.get(skill)
            return Skill("", "", parent.group, parent.id) if parent else Skill("", "")
        case EntryKind.FEATS:
            return Feat("", "", _skill_or_first(home, skill))
        case EntryKind.TRICKS:
            return Trick("", "", _skill_or_first(home, skill), USUAL_DC)
        case EntryKind.CONDITIONS:
            return Condition("", "", ends=Ending(When.FIGHT))
        case EntryKind.FOES if home.game.has.monsters:
            return blank_monster()
        case EntryKind.CHARACTERS | EntryKind.FOES:
            return Profile("", "")
        case EntryKind.ENCOUNTERS:
            return SampleEncounter("", "")
        case _:
            assert_never(kind)


def next_in_chain(feat: Feat) -> Feat:
    """Make a blank feat that needs this one and continues its chain."""
    return Feat("", "", feat.skill, feat.chain, needs=Needs(feats=(feat.id,)))


def granting(trick: Trick) -> Feat:
    """Make a blank feat that grants this Trick."""
    return Feat("", "", trick.skill, grants=(trick.id,))


def part(trick: Trick, kind: PartKind, words: str) -> TrickPart:
    """Make a new part for a Trick. `words` is its name, or a quantity's wording."""
    taken = {each.id for each in parts_of(trick, kind)}
    match kind:
        case PartKind.QUANTITIES:
            return _quantity(words, {*taken, *OF_AN_ATTACK})
        case PartKind.SHARED_LIMITS:
            return SharedLimit(free_id(words, taken), words, 2)
        case PartKind.FORMS:
            return Form(free_id(words, taken), words, (PlainText(_phrase(words)),))
        case PartKind.UPGRADES:
            measured = trick.attack or trick.quantities
            first = _addition(trick) if measured else PlainText(_phrase(words))
            return Upgrade(free_id(words, taken), words, (first,))
        case _:
            assert_never(kind)


def effects(
    home: Campaign, trick: Trick, kind: type[Effect], *, always: bool
) -> tuple[Trick, tuple[Effect, ...]]:
    """Make a new effect of that kind, with any other effect or measure that it needs.

    Gives the Trick, which may have gained a measure, and the effects to add. `always` says that
    they are for the Trick's own list, and not a form's or an upgrade's.
    """
    if issubclass(kind, Add):
        return trick, (_addition(trick),)
    if issubclass(kind, AttackBonus):
        return trick, (AttackBonus(1),)
    if issubclass(kind, GrantCheck):
        return trick, (GrantCheck("follow-up check", trick.skill),)
    if issubclass(kind, CostInitiative):
        return trick, (CostInitiative(1),)
    if issubclass(kind, PlainText):
        return trick, (PlainText("something happens"),)
    if issubclass(kind, GiveCondition):
        if not home.conditions:
            raise IllegalMove("The campaign has no conditions yet. Add one under Conditions first.")
        first, to = home.conditions[0], Recipient.TARGETS if trick.attack else Recipient.USER
        return trick, (GiveCondition(first.id, to, _phrase(first.name)),)
    if issubclass(kind, RestoreHealth):
        return _healing(trick, always=always)
    assert_never(kind)


def giving(home: Campaign, old: GiveCondition, new: Condition) -> GiveCondition:
    """Make an effect give another condition. Its words follow, unless the GM wrote them."""
    before = home.conditions_by_id.get(old.condition)
    text = _phrase(new.name) if before and old.text == _phrase(before.name) else old.text
    return replace(old, condition=new.id, text=text, turns=old.turns if new.ends.is_timed else "")


def stat_change(home: Campaign, stat: Stat) -> StatChange:
    """Make a new change for a condition: a bonus to Armor, 1 damage, or else a penalty."""
    skill = next(iter(changeable_skills(home)), "") if stat is Stat.SKILL else ""
    if stat is Stat.SKILL and not skill:
        raise IllegalMove("The campaign has no skills yet. Add a skill first.")
    return StatChange(stat, 1 if stat in (Stat.ARMOR, Stat.DAMAGE) else -1, skill)


def _addition(trick: Trick) -> Add:
    if not (trick.quantities or trick.attack):
        raise IllegalMove("There is nothing to add to yet. Give the Trick a measure first.")
    return Add(DAMAGE if trick.attack else trick.quantities[0].id, 1)


def _healing(trick: Trick, *, always: bool) -> tuple[Trick, tuple[Effect, ...]]:
    """Make the effects that heal, and give the Trick a measure of Health if it has none.

    Healing that does not `always` apply adds to its measure, so the measure shows only with it.
    """
    measure = next((each for each in trick.quantities if "heal" in each.text.casefold()), None)
    if measure is None:
        words = f"restores {USUAL_HEALING if always else 0} health"
        measure = _quantity(words, {each.id for each in trick.quantities})
        trick = replace(trick, quantities=(*trick.quantities, measure))
    amount = () if measure.base > 0 else (Add(measure.id, USUAL_HEALING),)
    return trick, (*amount, RestoreHealth(measure.id))


def _quantity(words: str, taken: Container[str]) -> Quantity:
    """Read a quantity from its wording: in "10 ft up the wall" the number is the base."""
    if "{n}" in words:
        text, base = words, 0
    elif number := re.search(r"[0-9]{1,5}", words):
        text, base = f"{words[: number.start()]}{{n}}{words[number.end() :]}", int(number[0])
    else:
        text, base = f"{{n}} {words}", 0
    return Quantity(free_id(text.replace("{n}", " "), taken), text, base)


def _phrase(name: str) -> str:
    return name[:1].lower() + name[1:]


def _skill_or_first(home: Campaign, skill: str) -> str:
    if not home.skills:
        raise IllegalMove("Feats and Tricks belong to a skill. Add a skill first.")
    return skill if skill in home.skills_by_id else home.skills[0].id
