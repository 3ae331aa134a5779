"""Random histories of one campaign on a laptop, a tablet, a player's phone and a site.

The ledger knows nothing of dots. It notes each edit, and the values that its author had before
them, which it knowingly replaced.
"""

from dataclasses import replace
from random import Random

import pytest

from support.campaigns import Device
from support.copies import Clock, backup_of, restore
from tankards.mechanics.feats import Skill
from tankards.model.content.campaign import Campaign, exported, without_foes
from tankards.model.content.games import Game
from tankards.model.content.profile import Profile
from tankards.storage.exchange import links
from tankards.storage.exchange.exports import to_json

STEPS = 40
FIRST = Campaign(
    id="road",
    name="The Road",
    game=Game.AVATAR,
    skills=(Skill("s0", "first"),),
    foes=(Profile("f0", "secret first"),),
)


def values(device):
    """Give each name and note that a device has, in use or on offer."""
    campaign = device.campaign
    held = (campaign.note, *campaign.skills, *campaign.foes, *device.offers)
    return {getattr(each, "name", each) for each in held} - {""}


class History:
    def __init__(self, seed):
        self.random, clock = Random(seed), Clock()
        self.laptop = Device(clock).open_file(FIRST)
        self.tablet = Device(clock).take(self.laptop.link(with_foes=True))
        self.player = Device(clock, gm=False).take(self.laptop.link())
        self.site, self.uploaded = (), ()
        self.links, self.backups = [], []
        self.written, self.replaced = values(self.laptop), set()

    def any_gm(self):
        return self.random.choice([self.laptop, self.tablet])

    def edit(self):
        device, word = self.any_gm(), f"v{len(self.written)}"
        before, kind = values(device), self.random.choice(["note", "skills", "foes"])
        word = f"secret {word}" if kind == "foes" else word
        value = word if kind == "note" else self._edited(getattr(device.campaign, kind), kind, word)
        device.edit(lambda it: replace(it, **{kind: value}))
        self.written |= values(device) - before
        self.replaced |= before - values(device)

    def _edited(self, entries, kind, word):
        """Add an entry, rename one or remove one."""
        chosen, how = self.random.choice(entries), self.random.choice(["add", "rename", "remove"])
        if how == "rename":
            return tuple(replace(it, name=word) if it is chosen else it for it in entries)
        if how == "remove" and chosen is not entries[0] and chosen.id not in ("s0", "f0"):
            return tuple(it for it in entries if it is not chosen)
        return (*entries, replace(chosen, id=f"{kind[0]}{len(self.written)}", name=word))

    def share(self):
        with_foes = self.random.random() < 0.5
        link = self.any_gm().link(with_foes)
        if not with_foes and link.startswith("#/open/"):
            assert "secret" not in to_json(links.decode(link.removeprefix("#/open/")))
        self.links.append((link, with_foes))

    def open_a_link(self):
        if self.links:
            link, with_foes = self.random.choice(self.links[-4:])
            self.random.choice([self.laptop, self.tablet, *[self.player] * (not with_foes)]).take(
                link
            )

    def back_up(self):
        self.backups.append(backup_of(self.any_gm()))

    def restore(self):
        if self.backups:
            restore(self.any_gm(), self.random.choice(self.backups))

    def publish(self):
        """A GM publishes from a device that has the site's latest, as an upload is soon offered."""
        device = self.any_gm()
        self.site = self.uploaded
        self.uploaded = (device.start(*self.site).publish(),)

    def restart(self):
        self.site = self.uploaded
        self.random.choice([self.laptop, self.tablet, self.player]).start(*self.site)

    def play(self):
        steps = [self.edit] * 4 + [self.share, self.open_a_link, self.restart] * 2
        for _ in range(STEPS):
            self.random.choice([*steps, self.back_up, self.restore, self.publish])()

    def meet(self):
        for each in (self.laptop, self.tablet, self.player):
            each.start(*self.uploaded)
        for _ in range(2):
            self.tablet.take(self.laptop.link(with_foes=True))
            self.laptop.take(self.tablet.link(with_foes=True))
        self.player.take(self.laptop.link())


def content(campaign):
    return replace(exported(campaign), revision=1)


@pytest.mark.parametrize("seed", [*range(8), 25, 62, 150, 168])
def test_every_edit_stands_or_is_on_offer_unless_it_was_knowingly_replaced(seed):
    history = History(seed)
    history.play()
    history.meet()
    laptop, tablet, player = history.laptop, history.tablet, history.player
    assert history.written - history.replaced - values(laptop) == set()
    assert history.replaced & values(laptop) == set()
    assert (content(tablet.campaign), values(tablet)) == (content(laptop.campaign), values(laptop))
    assert content(player.campaign) == content(without_foes(laptop.campaign))
    assert "secret" not in "".join(player.backend.texts.values())
