"""Reading and changing what is in play in a campaign."""

from functools import cache

from tankards.app.app import App, new_id
from tankards.app.history import Change
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.field_types import MAX_VALUE
from tankards.model.basics.ids import digest
from tankards.model.basics.limits import clamped
from tankards.model.basics.names import typed_name
from tankards.model.character.state import Character
from tankards.model.scenes.scene import Scene
from tankards.model.scenes.tracks import Track


def of(app: App, campaign_id: str) -> Scene:
    """Return a campaign's scene as last read. A handler that changes it uses `required`."""
    return app.store.scenes.get(campaign_id) or _empty(campaign_id)


def required(app: App, campaign_id: str) -> Scene:
    """Reload a campaign's scene, which another tab may have saved."""
    app.store.scenes.reload(campaign_id)
    if app.store.scenes.is_damaged(campaign_id):
        raise IllegalMove("The saved scene cannot be opened, and is not written over.")
    return of(app, campaign_id)


def people_in(app: App, campaign_id: str) -> list[Character]:
    """List those in a campaign's scene, without any who were deleted."""
    return list(filter(None, map(app.store.characters.get, of(app, campaign_id).people)))


def change(app: App, after: Scene) -> Change:
    """Make the change that saves a scene, to be committed alone or with others."""
    repository = app.store.scenes
    # From an empty one, so that undo does not delete a scene that has changed in other ways since.
    return Change(repository, after.id, of(app, after.id), after)


def add_track(app: App, campaign_id: str, name: str, end: int, shown: bool = False) -> None:
    scene = required(app, campaign_id)
    name = typed_name(name)
    require_free_name(scene, name)
    # Two devices that start it apart have started one track.
    usual_id = digest(name.strip().casefold())
    track_id = new_id() if scene.track(usual_id) else usual_id
    track = Track(track_id, name, clamped(end, 1, MAX_VALUE), shown=shown)
    app.commit(f"Start the track {track.name}", change(app, scene.with_track(track)))


def require_free_name(scene: Scene, name: str) -> None:
    """Raise `IllegalMove` if a track has this name, since a page asks for a track by its name."""
    if track_named(scene, name):
        raise IllegalMove(f"There is a track called {name} already.")


def track_named(scene: Scene, name: str) -> Track | None:
    wanted = name.strip().casefold()
    return next((each for each in scene.tracks if each.name.strip().casefold() == wanted), None)


@cache
def _empty(campaign_id: str) -> Scene:
    return Scene(campaign_id)
