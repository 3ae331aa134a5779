"""Someone's one check against each of the party, which is resolved on this device at once."""

from tankards.app.app import App
from tankards.app.handlers import people, scenes
from tankards.app.handlers.fighters import Fighters
from tankards.app.handlers.profiles import blank_sheet
from tankards.features.asking import consequences, form
from tankards.features.asking.consequences import Verdict
from tankards.model.asking import resisting
from tankards.model.asking.request import RollRequest
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import Profile
from tankards.model.rolls.recorder import Record
from tankards.model.rolls.results import PartyChecked, total_rolled
from tankards.model.steps import Options


def make(app: App, campaign: Campaign, request: RollRequest, announced: int | None) -> None:
    """Roll the check or take its total, log one card for the party, and land what follows."""
    step, card = Fighters(app), app.recorder.new_move_id
    person, asked = form.other_side(app, campaign, request), form.asked(app, campaign, request)
    maker = person or people.unsaved(campaign, Profile("", consequences.THE_GM))
    runner, options = step.runner(maker, card), Options(request.modifier, request.their_weighted)
    if person:
        after, made = resisting.roll(runner, request.their_skill, options, announced, logged=False)
        step.keep(person, after)
    else:
        made = resisting.roll_for_nobody(runner.roller, options, announced)
    defenders = []
    for each in asked:
        after, defender = resisting.resist(
            step.runner(each, card), request.skill, Options(weighted=request.weighted)
        )
        step.keep(each, after)
        defenders.append(defender)
    result = PartyChecked(made, blank_sheet(campaign).skill_name(request.skill), tuple(defenders))
    skill = runner.roller.sheet.skill_name(request.their_skill) if person else "Check"
    who, is_secret = (person.name, person.is_foe_or_monster) if person else ("", False)
    what, is_hidden = f"{skill} against the party", runner.roller.hidden
    checked = Record(who, what, result, is_secret, is_hidden, move=card)
    app.recorder.records.insert(0, checked)
    verdicts = [
        Verdict(each, not result.beats(it), max(0, total_rolled(made) - it.defence.total), "")
        for each, it in zip(asked, defenders, strict=True)
    ]
    follows = request.consequence
    is_due = consequences.affected(follows, verdicts)
    damage = consequences.roll_damage(app, follows) if is_due else None
    scene = consequences.land(app, step, campaign, follows, damage, verdicts, "")
    moved = [scenes.change(app, scene)] if follows.track else []
    app.commit("Check against the party", *step.changes(), *moved)
