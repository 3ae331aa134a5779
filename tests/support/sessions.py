"""Playing evenings at chosen times, and reading their recaps."""

import calendar
from random import Random

from tankards.app.taps import call
from tankards.features.combat import encounters
from tankards.mechanics.dice import FairDice
from tankards.model.encounter import commands
from tankards.model.turn.vitals_commands import TakeDamage

FRIDAY, NEXT_FRIDAY = "2026-03-06", "2026-03-13"


def at(evening, hour, *devices):
    """Set clocks to an hour of Berlin's winter time, counted from the midnight before."""
    seconds = calendar.timegm((*map(int, evening.split("-")), 0, 0, 0)) + int((hour - 1) * 3600)
    for each in devices:
        each.app.clock = lambda: seconds
    return devices[0]


def roll(device, *labels):
    device.app.dice = FairDice(Random(0))
    for each in labels:
        device.go("#/roll").submit("Dice expression", f"1d6 # {each}")
    return device


def fight_on(gm):
    return gm.app.store.encounters.get(gm.app.store.preferences.encounter)


def named(gm, name):
    return next(each for each in fight_on(gm).combatants if each.name.startswith(name))


def give(gm, *given):
    return gm.run(call(encounters.command, fight_on(gm).id, *given))


def fell(gm, *names):
    for each in names:
        give(gm, commands.ChangeVitals(named(gm, each).id, TakeDamage(named(gm, each).health)))
    return gm


def recap(device, evening=FRIDAY):
    """List the paragraphs of each recap on an evening's screen: the players', then the GM's."""
    drawn = device.go(f"#/sessions/{evening}").region("main").walk()
    texts = (each for each in drawn if each.attributes.get("class") == "recap")
    return [[paragraph.text for paragraph in each.children] for each in texts]


def write(gm, evening=FRIDAY, *, players=None, private=None):
    gm.go(f"#/sessions/{evening}").tap("Write")
    for label, text in (("For the players", players), ("Only for you", private)):
        if text is not None:
            gm.type(label, text)
    return gm.tap("Done")


def archive(device):
    """Move all that can go to the archive."""
    while device.app.store.log.move_a_volume():
        pass
    device.app.store.refresh()
