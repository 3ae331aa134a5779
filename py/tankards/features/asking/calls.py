"""The open call for a roll: making it, taking its answers, and ending it.

Its consequence lands as it ends, on everyone at once, and so is one step of undo. A call that
is over stays on the screen while its id is among the open folds.
"""

from dataclasses import dataclass, replace

from tankards.app.app import App, new_id
from tankards.app.handlers import campaigns, characters, scenes
from tankards.app.handlers.fighters import Fighters
from tankards.app.handlers.profiles import blank_sheet
from tankards.app.history import Change
from tankards.app.taps import Tap
from tankards.features.asking import consequences, form
from tankards.features.asking.consequences import Verdict
from tankards.mechanics.errors import IllegalMove
from tankards.model.asking import resisting
from tankards.model.asking.call import Answer, RollCall, card_of
from tankards.model.asking.request import Against, RollRequest
from tankards.model.asking.request_text import consequence_text
from tankards.model.content.campaign import Campaign
from tankards.model.rolls.recorder import Record
from tankards.model.rolls.results import Noted, Rolled
from tankards.model.scenes.scene import Scene
from tankards.model.steps import Options


@dataclass(frozen=True)
class _CallChange(Change):
    """A change to a scene's call. Answers from phones are outside undo, and do not block it."""

    def fitted(self) -> Change | None:
        now = self.repository.reload(self.id)
        if now is None:
            return None
        was, wanted = self.before.call, self.after.call
        if was and wanted and now.call and was.id == wanted.id == now.call.id:
            for each in now.call.answers:
                wanted = wanted if each in was.answers else wanted.with_answer(each)
        before, after = replace(self.before, call=now.call), replace(self.after, call=wanted)
        return Change(self.repository, self.id, before, after).fitted()


def make(app: App, campaign: Campaign, request: RollRequest, *, rolls_here: bool) -> None:
    """Call for a roll in place of the last. With `rolls_here`, this device rolls for everyone."""
    end(app, campaign.id)
    step, asked = Fighters(app), form.asked(app, campaign, request)
    call = RollCall(
        new_id(),
        request.skill,
        tuple(each.id for each in asked),
        request.number if request.against is Against.NUMBER else None,
        names={each.id: each.name for each in asked},
        weighted=request.weighted,
        consequence=request.consequence,
    )
    call = _opposed(app, step, campaign, request, call)
    if rolls_here:
        call = _rolled_for(app, step, call, call.waiting)
    if call.waiting or consequences.affected(call.consequence, _verdicts(app, call)):
        call = replace(call, damage=consequences.roll_damage(app, call.consequence))
    _commit(app, step, campaign, call, ends=not call.waiting)


def answer_here(
    app: App, campaign_id: str, call_id: str, who: tuple[str, ...], announced: int | None = None
) -> None:
    """Roll for these characters on this device, or take the total that one of them called out."""
    call, step = _required(app, campaign_id, call_id), Fighters(app)
    if not all(map(call.waits_for, who)):
        raise IllegalMove("That roll has been made already.")
    call = _rolled_for(app, step, call, list(who), announced)
    _commit(app, step, campaigns.required(app, campaign_id), call, ends=not call.waiting)


def take_answer(app: App, campaign_id: str, answer: Answer) -> None:
    """Take an answer from a player's device. The last one ends the call."""
    call = scenes.required(app, campaign_id).call
    if call and call.waits_for(answer.character):
        call = call.with_answer(answer)
        put(app, campaign_id, call)
        if not call.waiting:
            app.attempt(Tap(finish, (campaign_id, call.id)), ())


def finish(app: App, campaign_id: str, call_id: str) -> None:
    """End a call with the answers that it has, and land its consequence."""
    call, campaign = _required(app, campaign_id, call_id), campaigns.required(app, campaign_id)
    if consequences.affected(call.consequence, _verdicts(app, replace(call, is_over=True))):
        _commit(app, Fighters(app), campaign, call, ends=True)
    else:  # nothing lands, so there is nothing to undo
        call = replace(call, is_over=True)
        put(app, campaign_id, call)
        app.add_to_log(tuple(map(app.entry, _announcements(app, call))))
        app.view.folds |= {call.id}


def end(app: App, campaign_id: str) -> None:
    """Stop waiting for the open call's last answers, if there is one."""
    call = scenes.required(app, campaign_id).call
    if call and call.waiting:
        finish(app, campaign_id, call.id)


def cancel(app: App, campaign_id: str, call_id: str) -> None:
    """Drop a call, with nothing to follow from it."""
    _required(app, campaign_id, call_id)
    app.commit("Cancel the roll", _change(app, replace(scenes.of(app, campaign_id), call=None)))


def put(app: App, campaign_id: str, call: RollCall | None) -> None:
    """Save a call outside undo."""
    app.store.scenes.put(campaign_id, replace(scenes.of(app, campaign_id), call=call))


def _required(app: App, campaign_id: str, call_id: str) -> RollCall:
    call = scenes.required(app, campaign_id).call
    if call is None or call.id != call_id or call.is_over:
        raise IllegalMove("That roll is over.")
    return call


def _opposed(
    app: App, step: Fighters, campaign: Campaign, request: RollRequest, call: RollCall
) -> RollCall:
    """Add the other side: one of the party rolls too, and one of the GM's sets a secret number."""
    person = form.other_side(app, campaign, request)
    if person is None:
        return call
    if not person.is_foe_or_monster:
        return replace(
            call,
            characters=(*call.characters, person.id),
            names={**call.names, person.id: person.name},
            resisting_skill=request.their_skill,
            resisting_modifier=request.modifier,
            resisting_weighted=request.their_weighted,
        )
    runner, options = step.runner(person), Options(request.modifier, request.their_weighted)
    after, defender = resisting.resist(runner, request.their_skill, options)
    step.keep(person, after)
    skill = runner.roller.sheet.skill_name(request.their_skill)
    if defender.roll:
        runner.roller.record(skill, Rolled(defender.roll))
    return replace(call, opponent=f"{person.name}'s {skill}", secret_number=defender.defence.total)


def _rolled_for(
    app: App, step: Fighters, call: RollCall, who: list[str], announced: int | None = None
) -> RollCall:
    for character in (characters.required(app, each) for each in who):
        # What follows a secret roll on its card would be secret too.
        card = card_of(call.id, character.id + "-secret" * call.is_secret)
        runner = step.runner(character, card)
        skill, options = call.skill_of(character.id), call.options_of(character.id)
        with step.about(character, secret=call.is_secret):
            after, made = resisting.roll(runner, skill, options, announced)
        step.keep(character, after)
        call = call.with_answer(Answer(character.id, made))
    return call


def _commit(app: App, step: Fighters, campaign: Campaign, call: RollCall, *, ends: bool) -> None:
    scene, label = scenes.of(app, campaign.id), f"The roll of {_skill_name(campaign, call)}"
    if ends:
        call = replace(call, is_over=True)
        app.recorder.records += _announcements(app, call)
        verdicts, card = _verdicts(app, call), card_of(call.id, "damage")
        scene = consequences.land(
            app, step, campaign, call.consequence, call.damage, verdicts, card
        )
        app.view.folds |= {call.id}
        if due := consequences.affected(call.consequence, verdicts):
            app.say(_what_landed(app, campaign, call, due), undo=True)
    app.commit(label, *step.changes(), _change(app, replace(scene, call=call)))
    app.view.show(())  # the call's card shows the outcome, and the log has the dice


def _what_landed(app: App, campaign: Campaign, call: RollCall, due: list[Verdict]) -> str:
    if app.store.preferences.shared_screen:  # the track may be hidden, and a verdict secret
        return "What follows from the roll has landed."
    names = ", ".join(each.character.name for each in due)
    return f"{names}: {consequence_text(call.consequence, campaign)}."


def _change(app: App, after: Scene) -> Change:
    return _CallChange(app.store.scenes, after.id, scenes.of(app, after.id), after)


def _skill_name(campaign: Campaign, call: RollCall) -> str:
    return blank_sheet(campaign).skill_name(call.skill)


def _verdicts(app: App, call: RollCall) -> list[Verdict]:
    return [
        Verdict(character, succeeded, call.shortfall(it), card_of(call.id, it), answer.for_gm)
        for it in call.characters
        if (answer := call.answer_of(it))
        and (succeeded := call.succeeded(it)) is not None
        and (character := app.store.characters.get(it))
    ]


def _announcements(app: App, call: RollCall) -> list[Record]:
    """Tell the verdicts that the rolls themselves do not, since those have no number to meet."""
    verdicts = _verdicts(app, call)
    if call.resisting_skill:
        is_secret = any(each.secret for each in verdicts)
        told = [(it, "Wins the opposed roll.", is_secret) for it in verdicts if it.succeeded]
    elif call.opponent:
        told = [(it, "Succeeds." if it.succeeded else "Fails.", it.secret) for it in verdicts]
    else:
        told = []
    return [
        Record(it.character.name, "", Noted(text), secret, move=it.card, character=it.character.id)
        for it, text, secret in told
    ]
