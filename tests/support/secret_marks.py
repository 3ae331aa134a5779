"""Working a live table's controls at random, and watching where each secret that they make goes.

What is secret is read from the switches and the screens, never from the app's own audiences.
"""

import re
import zlib
from collections import Counter, defaultdict
from itertools import count, islice

from tankards.live import wire
from tankards.model import steps
from tankards.model.rolls.results import Checked, Opposed, Rolled, Struck
from tankards.storage.converter import to_data, to_json

# Taps that would end the evening, or that send nothing.
AVOIDED = re.compile(
    "Close the table|Leave the table|Remove this device|Make a new invitation|The table's campaign"
    "|My own dice|Is this fair|Simulate|Delete this encounter|Explain|Copy as text|Rules|Odds"
)
PRIVATE_FIELDS = re.compile(
    "Private notes|Encounter name|Notes|Who they are|Gear|What happened|Text|Title|Only for you"
)
DICE_FIELDS = ("check", "roll", "sum", "attempt", "chance", "made")


class SecretMarks:
    """The secrets made so far, each as text that any message with it would hold."""

    def __init__(self, gm, others, random):
        self.gm, self.devices, self.random = gm, [gm, *others], random
        self.readers = {}  # by secret: the devices that may have it, and the ids of characters
        self.public = set()  # dice that have also fallen like this in the open
        self.players_of = defaultdict(set)  # by character, every device that has played it
        self.made = Counter()
        self._numbers, self._searched = count(), Counter()

    def keep(self, kind, secret, *readers):
        self.readers.setdefault(secret, set()).update(readers)
        self.made[kind] += 1

    def release(self, secret):
        self.public.add(secret)

    def gms_own(self):
        """List the secrets that are still for the GM's device alone."""
        own = (secret for secret, readers in self.readers.items() if readers == {self.gm})
        return [each for each in own if each not in self.public]

    def work_a_control(self, device, within=()):
        """Work any control, or if they have one, a control of the regions named `within`."""
        controls = device.controls("button", "a", "input", "textarea", "select")
        inside = {id(each) for name in within for each in device.region(name).walk()}
        controls = [each for each in controls if id(each) in inside] or controls
        usable = [
            each
            for each in controls
            if "aria-disabled" not in each.attributes and not AVOIDED.search(each.name)
        ]
        fields = [each for each in usable if PRIVATE_FIELDS.match(each.name)]
        control = self.random.choice(fields if fields and self.random.random() < 0.3 else usable)
        if control.name.startswith("Show this roll"):
            self.public |= {dice_of(each) for each in device.app.view.shown}
        self.watch(device, lambda: self._work(device, control))

    def watch(self, device, act):
        """Do something on a device, and mark the dice that were to be secret."""
        line, known = device.text("live"), {each.id for each in self._latest(device)}
        table = device.live.table
        in_secret = not table.shows_rolls if device is self.gm else table.rolls_for_gm
        act()
        new = [each for each in self._latest(device) if each.id not in known]
        side = "GM" if device is self.gm else "player"
        for entry in filter(dice_of, new):
            if line.startswith(f"{entry.who} is not at the table"):
                self.keep("another sheet", dice_of(entry), device)
            elif not in_secret:
                self.release(dice_of(entry))
            elif not entry.encounter:
                self.keep((side, "roll"), dice_of(entry), device, self.gm)
            elif is_skill_roll(entry, new):
                self.keep((side, "in a fight"), dice_of(entry), device, self.gm)
            else:
                self.release(dice_of(entry))

    def search(self):
        """Fail if a device has received a secret that is not for it, since the last search."""
        for device in self.devices[1:]:
            self.players_of[device.live.table.character] |= {device, self.gm}
        for device in self.devices:
            payloads = device.heard[self._searched[device] :]
            self._searched[device] = len(device.heard)
            heard = b"".join(zlib.decompress(wire.envelope_of(it).body) for it in payloads).decode()
            for secret, readers in self.readers.items() if heard else ():
                may_read = readers.union(*(self.players_of[each] for each in readers))
                assert device in may_read or secret in self.public or secret not in heard, secret

    def _work(self, device, control):
        attributes, form = control.attributes, control
        while form and "data-submit" not in form.attributes:
            form = form.parent
        if form and control.name == "Dice expression":
            device.submit(control.name, "9d20")
        elif "data-input" in attributes:
            options = [it.attributes["value"] for it in control.walk() if it.tag == "option"]
            text = self.random.choice(options) if options else self._text(device, control.name)
            device.run(device.app.taps.get(attributes["data-input"]).given(text))
        elif "data-tap" in attributes or attributes.get("href", "").startswith("#"):
            device.press(control)

    def _text(self, device, field):
        text, route = f"mark{next(self._numbers)}x", device.app.view.route
        is_for_players = route.part(0) == "campaign" and route.part(1) == "characters"
        if PRIVATE_FIELDS.match(field) and not is_for_players and route.part(1) != "new":
            on_a_sheet = [route.part(1)] if route.part(0) == "characters" else []
            self.keep(("GM" if device is self.gm else "player", "text"), text, device, *on_a_sheet)
        return text

    def _latest(self, device):
        return list(islice(device.app.store.log.newest_first(), 60))


def dice_of(entry):
    """The dice and modifiers of an entry as a message would hold them, or None if it has none."""
    found = (getattr(entry.result, name, None) for name in DICE_FIELDS)
    return next((to_json(to_data(each)) for each in found if each), None)


def is_skill_roll(entry, tap):
    """Whether a fight's entry is a roll of a skill against nobody."""
    if not isinstance(entry.result, Checked | Rolled | Opposed):
        return False
    is_aimed = any(isinstance(each.result, Struck) for each in tap)
    skill_steps = steps.FreeCheck | steps.DeclareCheck | steps.StandardRoll
    return isinstance(entry.result.step, skill_steps) and not is_aimed
