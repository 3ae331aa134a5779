from dataclasses import replace
from itertools import product

import pytest

from tankards.model.authoring.campaign_lifecycle import (
    TRANSITIONS,
    Copies,
    Event,
    KeptCopies,
    Status,
    apply,
)
from tankards.model.content.campaign import Campaign, OwnEdits, exported
from tankards.model.content.games import Game
from tankards.model.content.profile import Profile

NONE, DRAFT, SENT = OwnEdits.NONE, OwnEdits.DRAFT, OwnEdits.SENT
SITE = Campaign(id="road", name="The Road", game=Game.AVATAR, revision=3, note="site")
MINE = replace(SITE, revision=4, note="mine")
FOES = (Profile("ogre", "Ogre"),)

EXAMPLES = {
    Status.ABSENT: Copies(None, None),
    Status.HOSTED: Copies(replace(SITE, own_edits=SENT, last_sent=3), SITE),
    Status.RECEIVED: Copies(MINE, SITE),
    Status.DRAFT: Copies(replace(MINE, own_edits=DRAFT, last_sent=2), SITE),
    Status.SENT: Copies(replace(MINE, own_edits=SENT, last_sent=4), SITE),
    Status.OVERTAKEN: Copies(replace(MINE, revision=3, own_edits=DRAFT), SITE),
}

# The device's copy afterwards: its note, revision, own edits and last revision sent.
ROWS = {
    (Status.HOSTED, Event.EDIT): ("edited", 4, DRAFT, 3),
    (Status.RECEIVED, Event.EDIT): ("edited", 5, DRAFT, 0),
    (Status.DRAFT, Event.EDIT): ("edited", 4, DRAFT, 2),
    (Status.SENT, Event.EDIT): ("edited", 5, DRAFT, 4),
    (Status.OVERTAKEN, Event.EDIT): ("edited", 4, DRAFT, 0),
    (Status.DRAFT, Event.SEND): ("mine", 4, SENT, 4),
    (Status.ABSENT, Event.RECEIVE): ("arrived", 7, NONE, 0),
    (Status.HOSTED, Event.RECEIVE): ("arrived", 7, NONE, 3),
    (Status.RECEIVED, Event.RECEIVE): ("arrived", 7, NONE, 0),
    (Status.DRAFT, Event.RECEIVE): ("arrived", 7, NONE, 2),
    (Status.SENT, Event.RECEIVE): ("arrived", 7, NONE, 4),
    (Status.OVERTAKEN, Event.RECEIVE): ("arrived", 7, NONE, 0),
    (Status.HOSTED, Event.START_APP): ("site", 3, NONE, 3),
    (Status.RECEIVED, Event.REVERT): None,
    (Status.DRAFT, Event.REVERT): None,
    (Status.SENT, Event.REVERT): ("site", 3, NONE, 4),
    (Status.OVERTAKEN, Event.REVERT): None,
    (Status.RECEIVED, Event.REMOVE): None,
    (Status.DRAFT, Event.REMOVE): None,
    (Status.SENT, Event.REMOVE): None,
}


def brought_by(event, copies):
    edited = copies.in_use and replace(copies.in_use, note="edited")
    return {Event.EDIT: edited, Event.RECEIVE: replace(SITE, revision=7, note="arrived")}.get(event)


@pytest.mark.parametrize("row", TRANSITIONS, ids=lambda row: f"{row.before.name}-{row.event.name}")
def test_each_row_leads_to_the_status_that_it_names(row):
    copies = EXAMPLES[row.before]
    if row.event is Event.REMOVE:
        copies = replace(copies, hosted=None)
    outcome = apply(copies, row.event, brought_by(row.event, copies))
    new = outcome.stored
    assert (copies.status, Copies(new, copies.hosted).status) == (row.before, row.after)
    found = new and (new.note, new.revision, new.own_edits, new.last_sent)
    assert found == ROWS[row.before, row.event]
    written_over = row.before is Status.OVERTAKEN and row.event is not Event.REVERT
    assert outcome.set_aside == (copies.stored if written_over else None)


def test_an_event_without_a_row_changes_nothing():
    for status, event in product(Status, Event):
        if (status, event) not in ROWS:
            copies = EXAMPLES[status]
            assert apply(copies, event, brought_by(event, copies)) == KeptCopies(copies.stored)


@pytest.mark.parametrize(
    ("before", "site", "after", "note"),
    [
        (Status.SENT, MINE, Status.HOSTED, "mine"),
        (Status.SENT, replace(MINE, revision=5), Status.HOSTED, "mine"),
        (Status.SENT, replace(SITE, revision=4), Status.OVERTAKEN, "site"),
        (Status.DRAFT, replace(SITE, revision=4), Status.OVERTAKEN, "site"),
        (Status.RECEIVED, replace(SITE, revision=4), Status.HOSTED, "site"),
    ],
)
def test_the_site_catching_up_changes_the_status(before, site, after, note):
    copies = replace(EXAMPLES[before], hosted=site)
    assert (copies.status, copies.in_use.note) == (after, note)


def test_foes_left_out_of_the_sites_copy_stay_in_use_and_survive_going_back():
    draft = replace(MINE, foes=FOES, own_edits=DRAFT)
    assert Copies(draft, MINE).status is Status.HOSTED
    assert Copies(draft, MINE).in_use == exported(draft)
    assert apply(Copies(draft, SITE), Event.REVERT).stored == replace(SITE, foes=FOES)
