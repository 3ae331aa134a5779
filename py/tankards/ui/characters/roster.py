"""The list of this device's characters, and the ways to get another."""

import htpy as h

from tankards.app import campaigns, characters
from tankards.app.loop import App
from tankards.app.route import to
from tankards.app.taps import call
from tankards.table.campaign import Campaign
from tankards.table.character import Character
from tankards.table.profile import Game, Profile
from tankards.ui.characters.parts import named
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import button, choice, choice_link
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, fold, heading, hint
from tankards.ui.widgets.origin import origin_mark
from tankards.ui.widgets.tokens import fragment


def screen(app: App, note: h.Node = None) -> Screen:
    own = sorted(app.store.characters.all(), key=lambda each: each.profile.name.casefold())
    active, every = campaigns.active(app), campaigns.every(app)
    edited = {each.based_on for each in every}
    offered = [active, *(c for c in every if c is not active and c.id not in edited)]
    body: h.Node = [
        heading("Characters", None if own else "Pick a ready character, or make one."),
        note,
        bool(own) and card("Yours", [_own(each, campaigns.of(app, each)) for each in own]),
        [_offer(each, app.view.folds) for each in offered],
    ]
    return Screen("Characters", body)


@fragment
def _own(character: Character, campaign: Campaign) -> h.Node:
    health = f"{character.health}/{character.profile.health} Health"
    route = to("characters", character.id)
    return choice_link(named(character.profile.name), f"{campaign.name} · {health}", route)


@fragment
def _offer(campaign: Campaign, folds: frozenset[str]) -> h.Node:
    def ready(profiles: tuple[Profile, ...], foe: bool) -> h.Node:
        return [
            choice(
                [each.name, origin_mark(each.origin)],
                each.concept,
                call(characters.take_ready, campaign.id, each.id, foe),
            )
            for each in profiles
        ]

    def foes() -> h.Node:
        monster = button([icon("plus"), "New monster"], call(characters.create, campaign.id, True))
        return [ready(campaign.foes, True), campaign.game is Game.TANKARDS and monster]

    new = call(characters.create, campaign.id, False)
    return card(
        campaign.name,
        campaign.about and hint(campaign.about),
        ready(campaign.characters, False),
        button(
            [icon("plus"), "New character"], new, "main", label=f"New character in {campaign.name}"
        ),
        fold(f"foes-{campaign.id}", "Foes and monsters", folds, foes),
    )
