"""Moving a character or a backup from one device to another, as a person does."""

from support.table import ADDRESS, NOON
from tankards.app.handlers import characters
from tankards.app.taps import call
from tankards.features.combat import encounters
from tankards.model.encounter import commands


class Clock:
    """A clock that several devices share. It moves on a little whenever it is read."""

    def __init__(self, start=NOON):
        self.now = start

    def __call__(self):
        self.now += 0.001
        return self.now

    def later(self, seconds=60):
        self.now += seconds


def character_on(user, name=""):
    (found,) = (each for each in characters.own(user.app) if each.name.startswith(name))
    return found


def on_sheet(user, name=""):
    return user.go(f"#/characters/{character_on(user, name).id}")


def link_from(user, name=""):
    on_sheet(user, name).tap("More", "Share, or send", "Copy link")
    link = user.platform_request().text
    user.tap("Close")
    return link.removeprefix(ADDRESS)


def send(sender, receiver, name=""):
    """Open one device's link to a character on another, and accept it."""
    return accept(receiver.go(link_from(sender, name)))


def accept(user):
    """Take in what the preview shows."""
    (button,) = (it for it in user.controls("button") if "main big" in it.attributes["class"])
    return user.press(button)


def backup_of(user):
    return user.go("#/saves").tap("Back up").wait().platform_request().text.encode()


def restore(user, backup):
    return user.go("#/open").pick_file(backup).wait().tap("Restore").wait()


def write(user, field, text, name=""):
    """Type into a field of a character's editor."""
    return on_sheet(user, name).tap("Edit").type(field, text).tap("Done")


def write_journal(user, text, name=""):
    return on_sheet(user, name).tap("Write in the journal").type("What happened", text).tap("Done")


def start_fight(gm):
    """Start the only encounter, whose first combatant calls out the best total."""
    (fight,) = gm.app.store.encounters.all()
    total = commands.CallTotal(fight.combatants[0].id, 30)
    return gm.run(call(encounters.command, fight.id, total)).rolling(1).tap("Start the fight")


def conditions_of(character):
    return [each.condition.name for each in character.vitals.conditions]


def listed(user):
    return [each.text for each in user.region("main").walk() if each.tag == "li"]
