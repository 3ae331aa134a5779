"""Changing a campaign's tracks."""

from dataclasses import dataclass, replace

from tankards.app.app import App, new_id
from tankards.app.handlers import scenes
from tankards.mechanics.errors import IllegalMove
from tankards.model.basics.names import typed_name
from tankards.model.content.profile import named
from tankards.model.scenes.scene import Scene
from tankards.model.scenes.tracks import Track


@dataclass(frozen=True)
class TrackForm:
    """What is entered for a new track, or for the one with this `id`."""

    id: str = ""
    name: str = ""
    end: int = 6
    shown: bool = True


def type_name(app: App, text: str) -> None:
    app.set_draft(replace(app.draft(TrackForm), name=text))


def submit(app: App, campaign_id: str) -> None:
    """Start the track that the form holds, or change the one that it was opened for."""
    form = app.draft(TrackForm)
    name = typed_name(form.name)
    if form.id:
        scene, track = _required(app, campaign_id, form.id)
        scenes.require_free_name(scene.without_track(track.id), name)
        scene = scene.stepped(track, min(0, form.end - track.count), new_id())
        changed = replace(track, name=name, end=form.end, shown=form.shown)
        app.commit(f"Change the track {name}", scenes.change(app, scene.with_track(changed)))
    else:
        scenes.add_track(app, campaign_id, name, form.end, form.shown)
    app.view.dialog = None


def set_count(app: App, campaign_id: str, track_id: str, count: int) -> None:
    scene, track = _required(app, campaign_id, track_id)
    after = scene.stepped(track, count - track.count, new_id())
    label = f"Move the track {named(track.name)}"
    app.commit(label, scenes.change(app, after), merge_key=(track_id, "count"))


def show(app: App, campaign_id: str, track_id: str, shown: bool) -> None:
    scene, track = _required(app, campaign_id, track_id)
    after = scene.with_track(replace(track, shown=shown))
    label = f"{'Show' if shown else 'Hide'} the track {named(track.name)}"
    app.commit(label, scenes.change(app, after))


def remove(app: App, campaign_id: str, track_id: str) -> None:
    scene, track = _required(app, campaign_id, track_id)
    what = f"the track {named(track.name)}"
    app.commit(f"Remove {what}", scenes.change(app, scene.without_track(track_id)))
    app.view.dialog = None
    app.say(f"Removed {what}.", undo=True)


def _required(app: App, campaign_id: str, track_id: str) -> tuple[Scene, Track]:
    scene = scenes.required(app, campaign_id)
    if track := scene.track(track_id):
        return scene, track
    raise IllegalMove("That track has been removed.")
