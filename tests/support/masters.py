"""Three combatants who know every Trick of the Avatar starter and its pack."""

from support.campaigns import PACK
from support.fights import Fight, fighter
from support.table import AVATAR
from tankards.model import steps
from tankards.model.content.lookup import Content
from tankards.model.content.pack import merged
from tankards.model.content.profile import Profile
from tankards.model.content.sheet import Sheet
from tankards.model.encounter import commands
from tankards.model.turn.vitals import armor_total

WITH_PACK = merged(AVATAR, PACK)
# Ten dice in every skill that has as many feats, and every Trick.
MASTER = Profile("master", "Master", health=20, armor=1, feats=tuple(WITH_PACK.feats_by_id))


def three_masters():
    """A acts, then B, then C. Each has Armor 1 and passive defences of 5."""
    fight = Fight(WITH_PACK, *(fighter(each, MASTER) for each in "ABC"))
    return fight.do(commands.StartRound(), 9, 6, 3)


def use(fight, trick_id, *upgrades, form="", check=9):
    """A lands the Trick on the first die. An attack is aimed at B, who dodges."""
    attacks = WITH_PACK.tricks_by_id[trick_id].attack
    attempt = steps.AttemptTrick(trick_id)
    fight.do(commands.Begin("A", attempt, "B") if attacks else commands.Act("A", attempt), 9)
    for step in (*([steps.ChooseForm(form)] if form else []), *map(steps.Buy, upgrades)):
        fight.act("A", step)
    fight.act("A", steps.Confirm())
    if attacks:
        fight.do(commands.ChooseDefence("A", "B", "dodge")).act("A", steps.RollCheck(), check)
        if fight["A"].turn.move:
            fight.act("A", steps.Accept())
        if fight.encounter.hits:
            fight.do(commands.ApplyDamage())
    return fight


def held(fight, who):
    return [each.condition.name for each in fight[who].vitals.conditions]


def sheet(fight, who):
    return Sheet(fight[who].profile, Content(), fight.campaign, fight[who].vitals.conditions)


def defences(fight, who):
    return [sheet(fight, who).passive(each).total for each in ("dodge", "block", "stance")]


def armor(fight, who):
    return armor_total(fight[who].vitals.armor(fight[who].profile))


def wounds(fight, who):
    return fight[who].vitals.wounds


def a_round_on(fight):
    for _ in "ABC":
        fight.next()
    return fight
