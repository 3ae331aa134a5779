"""The dialog that asks for a roll: who, with what, against what, and what follows."""

from dataclasses import replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters, scenes
from tankards.app.taps import Tap, call, with_input
from tankards.features.asking import answers, calls, form, party_check
from tankards.features.asking.consequence_fields import consequence_fields
from tankards.mechanics.errors import refuse
from tankards.mechanics.rolls import MILD_TASK
from tankards.model.asking.request import Against, RollRequest
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import NOTICING, PERILS, named
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button, segmented, toggle
from tankards.ui.widgets.fields import select
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import chips, hint, pair, row, warning
from tankards.ui.widgets.number_pad import ask_number
from tankards.ui.widgets.steppers import modifier_stepper, optional_stepper, sets
from tankards.ui.wording.words import signed

USUAL_NUMBERS = (MILD_TASK, 9, 12)
_KINDS = (
    (Against.NUMBER, "A number"),
    (Against.PERSON, "A person"),
    (Against.CHECK, "Someone's check"),
)


def dialog(app: App, campaign_id: str) -> Dialog:
    campaign = campaigns.required(app, campaign_id)
    request = form.as_set(app, campaign)
    kinds = segmented(
        "Against", _KINDS, request.against, lambda new: sets(replace(request, against=new))
    )
    is_number = request.against is Against.NUMBER
    return Dialog(
        "Ask for a roll",
        h.div(class_="roll-request stack will-grow")[
            _part("Who", _who(app, campaign, request)),
            _part("With", _skill(campaign, request)),
            _part(
                "Against", kinds, _number(request) if is_number else _person(app, campaign, request)
            ),
            _part("What follows", consequence_fields(app, campaign, request)),
            request.against is not Against.CHECK and _still_open(app, campaign),
            h.div(class_="roll-request-buttons")[_buttons(app, campaign, request)],
        ],
    )


def ask(app: App, campaign_id: str, rolls_here: bool, announced: int | None = None) -> None:
    """Make the request that is set. `announced` is the total of someone's check."""
    app.store.refresh()
    campaign = campaigns.required(app, campaign_id)
    request = form.as_set(app, campaign)
    refuse(form.why_not_ask(app, campaign, request))
    if request.against is Against.CHECK:
        party_check.make(app, campaign, request, announced)
        app.view.dialog = None
    else:
        calls.make(app, campaign, request, rolls_here=rolls_here)
        answers.show(app, campaign_id)


def _part(title: str, *content: h.Node) -> h.Node:
    return h.section(class_="stack")[h.h3[title], content]


def _who(app: App, campaign: Campaign, request: RollRequest) -> h.Node:
    asked = frozenset(each.id for each in form.asked(app, campaign, request))
    party = form.candidates(app, campaign, request)

    def present(character: Character) -> h.Node:
        switched = replace(request, who=asked ^ {character.id})
        return toggle(character.name, character.id in asked, lambda _: sets(switched))

    nobody = len(asked) > 2 and button("Nobody", sets(replace(request, who=frozenset())), "toggle")
    return chips(map(present, party), nobody) if party else hint("Nobody is in the party yet.")


def _skill(campaign: Campaign, request: RollRequest) -> h.Node:
    perils = [each for each in campaign.skills if each.group == PERILS]
    usual = [
        *(each for each in campaign.skills if each.id in NOTICING),
        *(perils or (each for each in campaign.skills if each.defence)),
    ]
    quick = {each.id: named(each.name) for each in usual}
    every = [(each.id, named(each.name)) for each in campaign.skills]
    weighted = campaign.game.has.balance and toggle(
        "Weighted", request.weighted, lambda on: sets(replace(request, weighted=on))
    )
    return [
        segmented(
            "Usual skills",
            quick.items(),
            request.skill,
            lambda it: sets(replace(request, skill=it)),
        ),
        h.div(class_="cluster fill")[
            select("Skill", every, request.skill, with_input(_pick_skill, request)), weighted
        ],
    ]


def _number(request: RollRequest) -> h.Node:
    def set_to(number: int | None) -> Tap:
        return sets(replace(request, number=number))

    usual = [(each, str(each)) for each in USUAL_NUMBERS]
    return h.div(class_="numbers")[
        segmented("Usual numbers", usual, request.number, set_to),
        optional_stepper("Number to reach", request.number, set_to, MILD_TASK),
    ]


def _person(app: App, campaign: Campaign, request: RollRequest) -> h.Node:
    person, tries = form.other_side(app, campaign, request), request.against is Against.CHECK
    options = [("", "Just a modifier")] * tries + [*form.names(app, campaign).everyone.items()]
    modifier = modifier_stepper(request.modifier, lambda n: sets(replace(request, modifier=n)))
    weighted = campaign.game.has.balance and toggle(
        "Their roll is Weighted",
        request.their_weighted,
        lambda on: sets(replace(request, their_weighted=on)),
    )
    who = "Made by" if tries else "Who resists"
    return [
        pair(
            select(who, options, request.person, with_input(_pick_person, request)),
            person is not None and _their_skill(app, person, request),
        ),
        row("Their modifier", modifier),
        weighted and chips(weighted),
        hint(_how_it_works(campaign, request, person)),
    ]


def _their_skill(app: App, person: Character, request: RollRequest) -> h.Node:
    sheet, shows_numbers = characters.sheet_of(app, person), not app.store.preferences.shared_screen
    skills = [
        (each.id, named(each.name) + f" {signed(sheet.rank(each.id))}" * shows_numbers)
        for each in {**sheet.skills, **sheet.campaign.skills_by_id}.values()
    ]
    return select("Their skill", skills, request.their_skill, with_input(_pick_theirs, request))


def _how_it_works(campaign: Campaign, request: RollRequest, person: Character | None) -> str:
    passive = campaign.game.has.passives
    if request.against is Against.CHECK:
        met = "passive value" if passive else "roll, made on this device"
        return f"One check meets each character's {met}. A tie beats the character."
    if person and not person.is_foe_or_monster:
        return f"{person.name} rolls too, and loses a tie."
    return (
        f"Their {'passive value' if passive else 'roll'} is the number to reach, and stays secret."
    )


def _still_open(app: App, campaign: Campaign) -> h.Node:
    called = scenes.of(app, campaign.id).call
    if not (called and called.waiting and called.answers and called.consequence):
        return None
    return warning("Another roll is open. Asking ends it, and what follows from it then lands.")


def _buttons(app: App, campaign: Campaign, request: RollRequest) -> h.Node:
    reason = form.why_not_ask(app, campaign, request)
    roll, wait = call(ask, campaign.id, True), call(ask, campaign.id, False)
    rolling = (*(each.id for each in form.asked(app, campaign, request)), request.person)
    person = form.other_side(app, campaign, request)
    is_secret = person and person.is_foe_or_monster and request.consequence.negative_balance
    if request.against is Against.CHECK:
        total = ask_number("Total", with_input(ask, campaign.id, True))
        main, other = ("Roll", roll), ("Enter a total", total)
    elif is_secret:
        main, other = ("Roll for them in secret", roll), ("Take their totals", wait)
    elif any(map(app.live.is_seated, rolling)):
        main, other = ("Ask them", wait), ("Roll for them", roll)
    else:
        main, other = ("Roll for them", roll), ("Take their totals", wait)
    return pair(
        button([icon("dices"), main[0]], main[1], "main", disabled_reason=reason),
        button(other[0], other[1], disabled_reason=reason),
    )


def _pick_skill(app: App, request: RollRequest, skill: str) -> None:
    app.set_draft(replace(request, skill=skill))


def _pick_person(app: App, request: RollRequest, person: str) -> None:
    app.set_draft(replace(request, person=person))


def _pick_theirs(app: App, request: RollRequest, skill: str) -> None:
    app.set_draft(replace(request, their_skill=skill))
