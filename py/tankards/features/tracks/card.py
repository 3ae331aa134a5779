"""The GM's list of tracks, and the dialog that starts or changes one."""

from dataclasses import replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import scenes
from tankards.app.taps import Tap, call, with_input
from tankards.features.merging.conflicts import offers as conflict_offers
from tankards.features.tracks import handlers
from tankards.features.tracks.handlers import TrackForm
from tankards.model.basics.participants import GM
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import named
from tankards.model.scenes.tracks import Track
from tankards.ui.screen import Dialog
from tankards.ui.tracks import shown_tracks, track_marks
from tankards.ui.widgets.buttons import button, opens, toggle
from tankards.ui.widgets.fields import text_field
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, hint, row
from tankards.ui.widgets.steppers import sets, stepper


def tracks_card(app: App, campaign: Campaign) -> h.Node:
    """Draw the tracks. While players can see the screen, only those that they are shown."""
    scene = scenes.of(app, campaign.id)
    if app.viewer is not GM:
        return shown_tracks(scene.shown_tracks)
    new = button([icon("plus"), "New track"], _opener(campaign.id, TrackForm()), "bare")
    tracks = [track_row(campaign.id, each) for each in scene.tracks]
    return card(
        "Tracks",
        conflict_offers(app, app.store.scenes, scene.id),
        h.ul(class_="tracks")[tracks]
        if tracks
        else hint("A count with an end: a chase, someone's patience, a torch."),
        aside=new,
    )


def track_row(campaign_id: str, track: Track) -> h.Node:
    name = named(track.name)
    form = TrackForm(track.id, track.name, track.end, track.shown)
    return h.li(class_="track own")[
        button(
            [h.b[name], track_marks(track)],
            _opener(campaign_id, form),
            "bare track-name",
            label=f"{name}: change this track",
        ),
        button(
            icon("eye" if track.shown else "eye-off"),
            call(handlers.show, campaign_id, track.id, not track.shown),
            "bare",
            label=f"The table sees {name}",
            pressed=track.shown,
        ),
        stepper(
            name,
            track.count,
            lambda count: call(handlers.set_count, campaign_id, track.id, count),
            0,
            track.end,
            caption="the end" if track.has_ended else f"of {track.end}",
        ),
    ]


def _opener(campaign_id: str, form: TrackForm) -> Tap:
    return opens(call(_dialog, campaign_id), form)


def _dialog(app: App, campaign_id: str) -> Dialog:
    form = app.draft(TrackForm)
    end = stepper("Steps", form.end, lambda end: sets(replace(form, end=end)), 1)
    return Dialog(
        "Change the track" if form.id else "New track",
        [
            text_field("Name", form.name, with_input(handlers.type_name), hint="The torch"),
            row("Steps to its end", end),
            toggle("The table sees it", form.shown, lambda on: sets(replace(form, shown=on))),
            button("Done" if form.id else "Start it", call(handlers.submit, campaign_id), "main"),
            bool(form.id)
            and button(
                [icon("trash"), "Remove this track"],
                call(handlers.remove, campaign_id, form.id),
                "danger",
            ),
        ],
    )
