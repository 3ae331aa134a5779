"""A campaign that the site hosts stays in step as it is edited, published and taken back."""

from dataclasses import replace
from random import Random

import pytest

from support.campaigns import ROAD, site, with_trick
from support.linking import in_step, link
from tankards.app.handlers import campaign_edits, campaigns
from tankards.app.taps import call
from tankards.features.campaign import publishing, removal
from tankards.model.content.campaign import exported
from tankards.storage.exchange.campaign_file import read_file


@pytest.fixture
def both(new_device):
    laptop = new_device("Laptop", "#/join/road", hosted=site(ROAD))
    return laptop, link(laptop, new_device("Tablet", hosted=site(ROAD)))


def road(device):
    return campaigns.find(device.app, "road")


def edit(device, change):
    return device.run(call(lambda app: campaign_edits.save(app, change(road(device)), "Edit")))


def publish(device):
    device.run(call(publishing.download, "road"))
    return read_file(device.platform_request().text.encode())


def update(device, hosted):
    device.options["hosted"] = site(hosted)
    return device.reload()


def test_going_back_to_the_sites_copy_does_so_on_both(both):
    laptop, tablet = both
    edit(laptop, lambda it: replace(it, note="Bring dice"))
    assert road(tablet).note == "Bring dice"
    laptop.run(call(removal.revert, "road"))
    assert ([road(each).note for each in both], in_step(*both)) == ([ROAD.note] * 2, True)


def test_what_is_published_from_one_is_in_step_before_and_after_the_site_has_it(both):
    laptop, tablet = both
    hosted = publish(edit(laptop, lambda it: replace(it, note="Bring dice")))
    assert in_step(*both)
    update(laptop, hosted), update(tablet, hosted)
    assert [(road(each).note, road(each).foes) for each in both] == [("Bring dice", ROAD.foes)] * 2
    assert in_step(*both)


@pytest.mark.parametrize("seed", [*range(4), 48])
def test_they_end_alike_and_in_step_whatever_the_order(both, clock, seed):
    random, hosted = Random(seed), ROAD
    for number in range(12):
        device, step = random.choice(both), random.choice("eeesspur")
        trick = random.choice(ROAD.tricks[:3]).id
        clock.later(600)
        if step == "e":
            edit(device, lambda it, trick=trick, dc=number + 1: with_trick(it, trick, dc=dc))
        elif step == "s":
            device.signal(not device.has_signal)
        elif step == "p":
            hosted = max(hosted, publish(device), key=lambda each: each.revision)
        elif step == "u":
            update(device, hosted)
        else:
            device.run(call(removal.revert, "road"))
    for each in both:
        update(each, hosted).signal(True)
    assert (exported(road(both[0])) == exported(road(both[1])), in_step(*both)) == (True, True)
