"""Problems inside one condition."""

from collections.abc import Iterator, Mapping

from tankards.mechanics.conditions import Condition, Stat, StatChange, When
from tankards.mechanics.feats import Skill
from tankards.model.basics.limits import MAX_NAME, MAX_VALUE
from tankards.model.content.campaign import Campaign
from tankards.model.content.games import Game
from tankards.model.content.profile import SHORT_SHEET
from tankards.model.validation.fields import Known, at, counted, filled, reference, text, within

MAX_CHANGES = 20
OF_A_SKILL = (Stat.SKILL, Stat.DEFENCE)


def changeable_skills(campaign: Campaign) -> Mapping[str, Skill]:
    """Give the skills that a condition can name: the campaign's, and those of its monsters."""
    monsters = SHORT_SHEET if campaign.game is Game.TANKARDS else ()
    only_theirs = {each.id: each for each in monsters if each.id not in campaign.skills_by_id}
    return {**campaign.skills_by_id, **only_theirs}


def least_amount(stat: Stat) -> int:
    return 0 if stat is Stat.DAMAGE else -MAX_VALUE


def condition_problems(condition: Condition, skills: Known) -> Iterator[str]:
    yield from filled("name", condition.name)
    yield from text("text", condition.text)
    yield from counted("changes", condition.changes, MAX_CHANGES)
    for number, change in enumerate(condition.changes, 1):
        yield from at(f"changes entry {number}", _change(change, skills))
    yield from within("ends.turns", condition.ends.turns, 1)
    yield from text("ends.name", condition.ends.name, MAX_NAME)
    if condition.ends.when is When.USE and not any(each.amount for each in condition.changes):
        yield "ends.when: it changes no number, so it would never be used. Choose another end."


def _change(change: StatChange, skills: Known) -> Iterator[str]:
    yield from within("amount", change.amount, least_amount(change.stat))
    if change.skill and change.stat not in OF_A_SKILL:
        yield "skill: only a change to a skill or a defence can name one."
    elif change.skill or change.stat is Stat.SKILL:
        yield from reference("skill", "skill", change.skill, skills)
