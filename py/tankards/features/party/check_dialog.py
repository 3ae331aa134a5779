"""The dialog that sets up one check against the whole party."""

from dataclasses import replace
from typing import assert_never

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.app.handlers.characters import characters_of
from tankards.app.handlers.controls import type_into
from tankards.app.taps import Tap, call, with_input
from tankards.features.party import handlers
from tankards.model.basics.participants import GM
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.content.games import Game
from tankards.model.content.profile import named
from tankards.model.party_checks import PartyCheck
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button, opens, toggle
from tankards.ui.widgets.fields import select
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import chips, hint, pair, row
from tankards.ui.widgets.number_pad import ask_number
from tankards.ui.widgets.steppers import modifier_stepper, sets
from tankards.ui.wording.words import signed


def opener(campaign_id: str) -> Tap:
    return opens(call(_dialog, campaign_id))


def _dialog(app: App, campaign_id: str) -> Dialog:
    campaign = campaigns.required(app, campaign_id)
    check = handlers.check_as_set(app, campaign)
    skills = [(each.id, named(each.name)) for each in campaign.skills]
    modifier = modifier_stepper(check.modifier, lambda n: sets(replace(check, modifier=n)))
    present = [_present(each, check) for each in characters_of(app, campaign)]
    total = ask_number("Total", with_input(handlers.check_against, campaign_id))
    how_it_works, options = _of_game(campaign.game, check)
    return Dialog(
        "Check against all",
        [
            select("Against their", skills, check.defence, with_input(type_into, check.against)),
            h.div(class_="slot")[app.store.preferences.gm and _foe(app, campaign, check)],
            row("Modifier", modifier),
            options,
            h.div(role="group", aria_label="Who is there")[chips(present)],
            hint(how_it_works),
            pair(
                button([icon("dices"), "Roll"], call(handlers.check_against, campaign_id), "main"),
                button("Enter a total", total),
            ),
        ],
    )


def _of_game(game: Game, check: PartyCheck) -> tuple[str, h.Node]:
    """Say how the check works in this game, and draw the options that only this game has."""
    match game:
        case Game.AVATAR:
            return "One check meets each passive defence. A tie beats the character.", None
        case Game.TANKARDS:
            how = "Each character rolls to set a Break Point for one roll. A tie beats them."
            return how, _weighting(check)
        case _:
            assert_never(game)


def _foe(app: App, campaign: Campaign, check: PartyCheck) -> h.Node:
    sheet = handlers.foe_sheet(campaign, check.foe)
    foes = [("", "Just a modifier"), *((each.id, named(each.name)) for each in campaign.foes)]
    skills = [
        (each.id, named(each.name) + f" {signed(sheet.rank(each.id))}" * (app.viewer is GM))
        for each in sheet.skills.values()
    ]
    return [
        bool(campaign.foes) and select("Made by", foes, check.foe, with_input(type_into, check.by)),
        check.foe and select("With its", skills, check.skill, with_input(type_into, check.using)),
    ]


def _weighting(check: PartyCheck) -> h.Node:
    return chips(
        toggle("Weighted", check.weighted, lambda on: sets(replace(check, weighted=on))),
        toggle(
            "The party's rolls are Weighted",
            check.party_weighted,
            lambda on: sets(replace(check, party_weighted=on)),
        ),
    )


def _present(character: Character, check: PartyCheck) -> h.Node:
    switched = replace(check, left_out=check.left_out ^ {character.id})
    return toggle(character.name, character.id not in check.left_out, lambda _: sets(switched))
