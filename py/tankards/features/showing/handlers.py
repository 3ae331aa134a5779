"""Showing something to the table, taking it down, and removing what was shown."""

from dataclasses import replace

from tankards.app.app import App, new_id
from tankards.app.handlers import scenes
from tankards.app.history import Change
from tankards.app.route import to
from tankards.mechanics.errors import IllegalMove
from tankards.model.basics.pictures import Picture
from tankards.model.rolls.events import Shown
from tankards.model.scenes.handout import Handout


def now_up(app: App) -> Handout | None:
    """Return what is being shown at this device's live table, or on its television window."""
    showing = app.table.showing
    return app.store.handouts.get(showing) if showing else None


def show(app: App, wanted: Handout, photo: Picture | None = None) -> None:
    """Show a handout at its campaign's live table and on any television, or else on this screen.

    One that was shown before is not kept twice. A portrait's `photo` is stored as its picture.
    """
    store, now = app.store, int(app.clock())
    if (up := now_up(app)) and up.content == wanted.content:
        return
    if photo:
        store.pictures.put(photo, now)
    if wanted.picture and not store.pictures.has(wanted.picture):
        raise IllegalMove("That picture is not on this device, so it cannot be shown.")
    store.handouts.refresh()
    before = next((each for each in store.handouts.all() if each.content == wanted.content), None)
    handout = replace(before or replace(wanted, id=new_id()), at=now)
    is_live = app.live.campaign_id == handout.campaign and not app.live.is_a_players
    changes = []
    if is_live:
        handout = replace(handout, sent_at=now)
    if is_live or app.table is app.television:
        scene = scenes.required(app, app.table.campaign_id)
        changes.append(scenes.change(app, replace(scene, showing=handout.id)))
    else:
        store.preferences = replace(store.preferences, showing=handout.id)
    app.recorder.note("", f"Shown: {handout.name}", Shown(handout.id, handout.name, is_live))
    app.commit(
        f"Show {handout.name}", Change(store.handouts, handout.id, before, handout), *changes
    )
    app.view.shown = ()


def show_picture(app: App, campaign_id: str, picture_id: str) -> None:
    show(app, Handout("", campaign_id, picture=picture_id))


def take_down(app: App) -> None:
    """Take down what the table is being shown. The players keep it."""
    if up := now_up(app):
        scene = replace(scenes.required(app, app.table.campaign_id), showing="")
        app.commit(f"Take down {up.name}", scenes.change(app, scene))


def leave_full_screen(app: App) -> None:
    app.store.preferences = replace(app.store.preferences, showing="")


def remove(app: App, handout_id: str) -> None:
    if handout := app.store.handouts.reload(handout_id):
        app.commit(f"Remove {handout.name}", Change(app.store.handouts, handout_id, handout, None))
        app.go(to("shown"))
        app.say(f"Removed {handout.name}", undo=True)
