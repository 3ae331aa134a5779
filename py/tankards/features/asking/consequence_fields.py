"""The part of the dialog that sets what follows from a roll."""

from dataclasses import replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import scenes
from tankards.app.taps import Tap, with_input
from tankards.features.asking import form
from tankards.model.asking.request import Consequence, RollRequest
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import named
from tankards.ui.widgets.buttons import segmented, toggle
from tankards.ui.widgets.fields import select, text_field, with_missing
from tankards.ui.widgets.layout import chips, hint, row
from tankards.ui.widgets.steppers import modifier_stepper, sets

USUAL_DAMAGE = "1d6"
_OUTCOMES = ((False, "If they fail"), (True, "If they succeed"))


def consequence_fields(app: App, campaign: Campaign, request: RollRequest) -> h.Node:
    if not form.has_verdicts(request):
        return hint("With a number or a person to roll against, something can follow by itself.")
    follows = request.consequence
    scene, is_shared = scenes.of(app, campaign.id), app.store.preferences.shared_screen
    tracks = [each.name for each in (scene.shown_tracks if is_shared else scene.tracks)]
    conditions = sorted(campaign.conditions, key=lambda each: not each.common)

    def set_to(new: Consequence) -> Tap:
        return sets(replace(request, consequence=new))

    def for_outcome(on_success: bool) -> Tap:
        balance = follows.negative_balance and not on_success
        return set_to(replace(follows, on_success=on_success, negative_balance=balance))

    kinds = chips(
        toggle(
            "Damage",
            bool(follows.damage),
            lambda on: set_to(replace(follows, damage=USUAL_DAMAGE * on)),
        ),
        campaign.game.has.balance
        and not follows.on_success
        and toggle(
            "Negative Balance as damage",
            follows.negative_balance,
            lambda on: set_to(replace(follows, negative_balance=on)),
        ),
        bool(conditions)
        and toggle(
            "A condition",
            bool(follows.condition),
            lambda on: set_to(replace(follows, condition=conditions[0].id * on)),
        ),
        bool(tracks or follows.track)
        and toggle(
            "Steps on a track",
            bool(follows.track),
            lambda on: set_to(replace(follows, track=tracks[0] if on else "")),
        ),
    )
    damage = follows.damage and text_field(
        "Damage, as a number or dice",
        follows.damage.removeprefix(" "),
        with_input(_type_damage, request),
        problem=form.damage_problem(follows),
        exact=True,
    )
    armor = follows.hurts and toggle(
        "Armor comes off it", follows.less_armor, lambda on: set_to(replace(follows, less_armor=on))
    )
    condition = follows.condition and select(
        "Condition",
        [(each.id, named(each.name)) for each in conditions],
        follows.condition,
        with_input(_pick_condition, request),
    )
    track = follows.track and [
        select(
            "Track",
            with_missing(((each, each) for each in tracks), _as_in_scene(app, campaign, follows)),
            _as_in_scene(app, campaign, follows),
            with_input(_pick_track, request),
        ),
        row(
            "Steps for each of them",
            modifier_stepper(follows.steps, lambda n: set_to(replace(follows, steps=n)), "Steps"),
        ),
    ]
    outcome = bool(follows) and segmented("When", _OUTCOMES, follows.on_success, for_outcome)
    details = (damage, armor and chips(armor), condition, track, outcome)
    return [kinds, [h.div(class_="slot")[each] for each in details]]


def _as_in_scene(app: App, campaign: Campaign, follows: Consequence) -> str:
    track = scenes.track_named(scenes.of(app, campaign.id), follows.track)
    return track.name if track else follows.track


def _type_damage(app: App, request: RollRequest, text: str) -> None:
    """Keep the typed damage. An emptied field is kept as a space, so that it stays to be filled."""
    app.set_draft(replace(request, consequence=replace(request.consequence, damage=text or " ")))


def _pick_condition(app: App, request: RollRequest, condition: str) -> None:
    follows = replace(request.consequence, condition=condition)
    app.set_draft(replace(request, consequence=follows))


def _pick_track(app: App, request: RollRequest, track: str) -> None:
    app.set_draft(replace(request, consequence=replace(request.consequence, track=track)))
