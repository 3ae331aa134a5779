"""Finished fights: their list, and the screen of one that has not come from the archive."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, islice

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import controls
from tankards.app.handlers.other_campaigns import is_other_campaign
from tankards.app.route import to
from tankards.app.taps import call
from tankards.model.content.profile import named
from tankards.storage.saves.archive import Lacking
from tankards.storage.saves.archived_fights import FightStub
from tankards.ui.archive_status import archive_status
from tankards.ui.screen import Screen
from tankards.ui.view_cache import cached_by_identity
from tankards.ui.widgets.buttons import button, choice_link, link
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, heading
from tankards.ui.wording.words import day

PAGE = 50


@dataclass(frozen=True)
class ListLength:
    """How many of the finished fights the list shows."""

    count: int = 5


def finished_card(app: App, unarchived: Sequence[h.Node]) -> h.Node:
    """Draw the latest finished fights, and the way to earlier ones.

    Those that are `unarchived` come first, so that a row stays in its place when it is archived.
    """
    every, count = app.store.finished.stubs.all(), app.draft(ListLength).count
    others = {it for it in {each.campaign for each in every} if is_other_campaign(app, it)}
    stubs = [each for each in every if each.campaign not in others]
    shown = list(islice(chain(unarchived, map(_entry, stubs)), count))
    more = call(controls.type_into, ListLength, count + PAGE)
    rest = len(unarchived) + len(stubs) - count
    return bool(shown) and card(
        "Finished fights", shown, rest > 0 and button(f"Show earlier fights ({rest})", more, "wide")
    )


@cached_by_identity
def _entry(stub: FightStub) -> h.Node:
    detail = f"over · {day(stub.at)}"
    return choice_link(named(stub.name), detail, to("combat", stub.id))


def lacking_screen(stub: FightStub, lacking: Lacking) -> Screen:
    remove = button([icon("trash"), "Take it off the list"], call(_remove, stub.id), "danger")
    body = [
        heading(named(stub.name), f"Over · {day(stub.at)}"),
        card(
            None,
            archive_status(lacking, "this fight"),
            link([icon("swords"), "All encounters"], to("combat")),
            lacking is Lacking.GONE and remove,
        ),
    ]
    return Screen("The fight is over", body, stage="over")


def _remove(app: App, fight_id: str) -> None:
    app.store.finished.remove(fight_id)
    app.go(to("combat"))
