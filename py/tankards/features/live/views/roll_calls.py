"""Calling for a roll: the GM's form, the player's button, and the answers as they come in."""

from dataclasses import dataclass, replace
from typing import assert_never

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters
from tankards.app.handlers.controls import type_into
from tankards.app.taps import call, with_input
from tankards.features.live.devices import handlers
from tankards.features.live.devices.gm import GmDevice
from tankards.features.live.devices.player import PlayerDevice
from tankards.live.messages import Member
from tankards.live.roll_calls import RollCall, total_rolled
from tankards.mechanics.modifiers import total_of
from tankards.mechanics.rolls import MILD_TASK
from tankards.model.content.campaign import Campaign
from tankards.model.content.games import Game
from tankards.model.content.profile import NOTICING, named
from tankards.model.steps import Options, StandardRoll
from tankards.model.turn.standard_rolls import request_for
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button, choice, opens, segmented, toggle
from tankards.ui.widgets.fields import select
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, chip, chips, pair, row
from tankards.ui.widgets.odds import check_odds, pair_odds
from tankards.ui.widgets.steppers import optional_stepper, sets
from tankards.ui.wording.words import signed


@dataclass(frozen=True)
class _Form:
    opposed: bool = False
    skill: str = ""
    number: int | None = None
    left_out: frozenset[str] = frozenset()
    first: str = ""
    second: str = ""
    resisting_skill: str = ""

    def with_skill(self, skill: str) -> "_Form":
        return replace(self, skill=skill)

    def with_resisting_skill(self, skill: str) -> "_Form":
        return replace(self, resisting_skill=skill)

    def with_first(self, character: str) -> "_Form":
        return replace(self, first=character)

    def with_second(self, character: str) -> "_Form":
        return replace(self, second=character)


def call_button() -> h.Node:
    return button([icon("dices"), "Call for a roll"], opens(call(_dialog)), "main wide")


def _dialog(app: App) -> Dialog:
    gm, form = handlers.gm_of(app), app.draft(_Form)
    campaign = campaigns.required(app, gm.table.campaign)
    seated = {each.character: each.name for each in gm.members if each.character}
    skills = {each.id: named(each.name) for each in campaign.skills}
    skill = next((each for each in (form.skill, *NOTICING, *skills) if each in skills), "")
    kinds = ((False, "Against a number"), (True, "Opposed"))
    fields, wanted = (_opposed if form.opposed else _plain)(
        replace(form, skill=skill), seated, skills
    )
    enough = len(set(wanted.characters)) >= (2 if form.opposed else 1)
    reason = "Pick two different players." if form.opposed else "Pick at least one player."
    return Dialog(
        "Call for a roll",
        [
            segmented(
                "Kind of roll", kinds, form.opposed, lambda on: sets(replace(form, opposed=on))
            ),
            fields,
            button(
                "Ask them",
                call(handlers.call_for_roll, wanted),
                "main big",
                disabled_reason=None if enough else reason,
            ),
        ],
    )


def _plain(form: _Form, seated: dict[str, str], skills: dict[str, str]) -> tuple[h.Node, RollCall]:
    def asked(character: str) -> h.Node:
        others = replace(form, left_out=form.left_out ^ {character})
        return toggle(seated[character], character not in form.left_out, lambda _: sets(others))

    number = optional_stepper(
        "Number to reach", form.number, lambda new: sets(replace(form, number=new)), MILD_TASK
    )
    fields = [
        select("Skill", skills.items(), form.skill, with_input(type_into, form.with_skill)),
        row("Number to reach", number, "The players see it."),
        chips(map(asked, seated)),
    ]
    who = tuple(each for each in seated if each not in form.left_out)
    return fields, RollCall("", form.skill, who, form.number)


def _opposed(
    form: _Form, seated: dict[str, str], skills: dict[str, str]
) -> tuple[h.Node, RollCall]:
    first = form.first if form.first in seated else next(iter(seated), "")
    others = (each for each in seated if each != first)
    second = form.second if form.second in seated else next(others, first)
    resisting = form.resisting_skill if form.resisting_skill in skills else form.skill
    fields = [
        pair(
            select("Who tries", seated.items(), first, with_input(type_into, form.with_first)),
            select("With", skills.items(), form.skill, with_input(type_into, form.with_skill)),
        ),
        pair(
            select("Who resists", seated.items(), second, with_input(type_into, form.with_second)),
            select(
                "Resists with",
                skills.items(),
                resisting,
                with_input(type_into, form.with_resisting_skill),
            ),
        ),
    ]
    return fields, RollCall("", form.skill, (first, second), resisting_skill=resisting)


def answers(app: App, gm: GmDevice) -> h.Node:
    """The GM's card of the open call."""
    done = button("Done with this roll", call(handlers.call_for_roll, None))
    campaign = campaigns.find(app, gm.table.campaign)
    called = gm.table.call
    return answers_card(called, gm.members, campaign, done) if called and campaign else None


def answers_card(
    called: RollCall, members: tuple[Member, ...], campaign: Campaign, last: h.Node = None
) -> h.Node:
    names = {each.character: each.name for each in members}
    verdicts = ("Loses", "Wins") if called.resisting_skill else ("Fails", "Succeeds")

    def line(character: str) -> h.Node:
        result, success = called.result_of(character), called.succeeded(character)
        verdict = success is not None and chip(icon("check" if success else "x"), verdicts[success])
        said = (
            h.span(class_="cluster")[verdict, h.b[str(total_rolled(result))]]
            if result
            else chip(
                "Waiting" if called.waits_for(character) else "For the GM only", css_class="faint"
            )
        )
        return row(f"{names.get(character, 'Someone who left')} ", said)

    lines = h.div(role="status")[map(line, called.characters)]
    return h.div(id=f"call-{called.id}")[card(_title(called, campaign), lines, last)]


def answer_button(app: App, player: PlayerDevice) -> h.Node:
    """The player's button for the roll that the GM asks of them, and one with any Focus."""
    called, character = player.call, player.character
    if not (called and character):
        return None
    sheet, skill = characters.sheet_of(app, character), called.skill_of(character.id)
    match character.game:
        case Game.AVATAR:
            bonus = sheet.check_bonus(skill)
            odds: h.Node = check_odds(bonus, called.number, sheet.campaign)
        case Game.TANKARDS:
            options = Options(break_point=called.number)
            request = request_for(
                character.turn.movement, sheet, StandardRoll(skill, options=options)
            )
            bonus, odds = total_of(request.modifiers), pair_odds(request, sheet.campaign)
        case _:
            assert_never(character.game)
    against = f" against {called.number}" * (called.number is not None)
    roll = choice(
        f"Roll {sheet.skill_name(skill)}{against}",
        ["The GM asks for it. ", odds],
        call(handlers.answer_call, called.id, False),
        aside=signed(bonus),
        css_class="main",
    )
    focus = character.profile.focuses.get(skill)
    with_focus = focus and button(
        f"With {focus}", call(handlers.answer_call, called.id, True), "fixed"
    )
    return h.div(class_="cluster fill")[roll, with_focus]


def _title(called: RollCall, campaign: Campaign) -> str:
    def name(skill: str) -> str:
        return named(campaign.skills_by_id[skill].name) if skill in campaign.skills_by_id else skill

    against = name(called.resisting_skill) if called.resisting_skill else called.number
    return name(called.skill) + f" against {against}" * (against is not None)


def players_card(player: PlayerDevice) -> h.Node:
    """The open call and its answers, on a player's device."""
    state, campaign = player.state, player.campaign
    return (
        answers_card(state.call, state.members, campaign)
        if state and state.call and campaign
        else None
    )
