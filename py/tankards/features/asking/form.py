"""The request that the dialog holds, made fit for the party and the scene as they now are."""

from dataclasses import replace

from tankards.app.app import App
from tankards.app.handlers import characters, people, scenes
from tankards.app.handlers.profiles import blank_sheet
from tankards.mechanics.errors import RulesError
from tankards.mechanics.notation import parse_damage_field
from tankards.model.asking.request import Against, Consequence, RollRequest
from tankards.model.asking.request_text import Names
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import NOTICING
from tankards.model.content.sheet import Sheet

# The starters' skills for someone who sneaks past, which is what their check starts on.
_SNEAKING = ("stealth",)


def names(app: App, campaign: Campaign) -> Names:
    """Return all that a request can name, with those in the scene first among the people."""
    there = scenes.people_in(app, campaign.id)
    others = (each for each in people.listed(app, campaign) if each not in there)
    return Names(campaign, characters.characters_of(app, campaign), [*there, *others])


def as_set(app: App, campaign: Campaign) -> RollRequest:
    """Return the form, with a default in place of each missing or outdated choice."""
    form = app.draft(RollRequest)
    person = other_side(app, campaign, form)
    if person is None and form.against is Against.PERSON:
        known = names(app, campaign)
        person = next(iter((*known.people, *known.party)), None)
    usual = _SNEAKING if form.against is Against.CHECK else NOTICING
    theirs = characters.sheet_of(app, person) if person else None
    return replace(
        form,
        skill=_first_known(blank_sheet(campaign), form.skill, *NOTICING),
        person=person.id if person else "",
        their_skill=_first_known(theirs, form.their_skill, *usual) if theirs else "",
        consequence=form.consequence if has_verdicts(form) else Consequence(),
    )


def has_verdicts(request: RollRequest) -> bool:
    return request.against is not Against.NUMBER or request.number is not None


def other_side(app: App, campaign: Campaign, request: RollRequest) -> Character | None:
    is_wanted = request.person and request.against is not Against.NUMBER
    return people.find(app, campaign, request.person) if is_wanted else None


def candidates(app: App, campaign: Campaign, request: RollRequest) -> list[Character]:
    """List those who can be asked: the party, less whoever is the other side."""
    return [each for each in characters.characters_of(app, campaign) if each.id != request.person]


def asked(app: App, campaign: Campaign, request: RollRequest) -> list[Character]:
    party = candidates(app, campaign, request)
    return [each for each in party if request.who is None or each.id in request.who]


def why_not_ask(app: App, campaign: Campaign, request: RollRequest) -> str | None:
    track = request.consequence.track
    if not asked(app, campaign, request):
        return "Choose at least one character."
    if track and not scenes.track_named(scenes.of(app, campaign.id), track):
        return f"There is no track called {track}. Start it first, or pick another."
    return damage_problem(request.consequence) or None


def damage_problem(consequence: Consequence) -> str:
    try:
        parse_damage_field(consequence.damage)
    except RulesError as problem:
        return str(problem)
    return ""


def _first_known(sheet: Sheet, *wanted: str) -> str:
    offered = (*wanted, *(each.id for each in sheet.defences))
    known = {*sheet.skills, *sheet.campaign.skills_by_id}  # what a short sheet lacks counts as 0
    return next((each for each in offered if each in known), "")
