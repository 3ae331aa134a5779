"""A paper record of characters, which a test keeps by hand and holds the sheets' screens to."""

import re
from collections import Counter
from dataclasses import dataclass, field

from support.copies import character_on, on_sheet


@dataclass
class PaperSheet:
    """What a player with a pencil would have written down."""

    full_health: int
    level: int = 1
    tokens: int = 0
    wounds: int = 0
    coins: int = 0
    things: Counter = field(default_factory=Counter)
    conditions: set = field(default_factory=set)

    @property
    def health(self):
        return f"{self.full_health - self.wounds}/{self.full_health}"

    def hand(self, taker, thing="", count=1, coins=0):
        things = Counter({thing: count} if thing else {})
        self.things, taker.things = self.things - things, taker.things + things
        self.coins, taker.coins = self.coins - coins, taker.coins + coins


def read_sheet(device, name):
    """Copy a character from a device: Health and coins off its screen, the rest from its save."""
    route, character = str(device.app.view.route), character_on(device, name)
    labels = " | ".join(each.name for each in on_sheet(device, name).controls("button"))
    device.go(route)
    health, full = map(int, re.search(r"Health (-?\d+)/(\d+): damage", labels).groups())
    assert device.app.store.characters.conflicts(character.id) == ()
    assert character.belongings.parcels == ()
    return PaperSheet(
        full,
        character.profile.level,
        character.profile.tokens,
        full - health,
        int(re.search(r"Purse: (-?\d+) coin", labels)[1]),
        Counter({each.name: each.count for each in character.belongings.goods}),
        {each.condition.name for each in character.vitals.conditions},
    )
