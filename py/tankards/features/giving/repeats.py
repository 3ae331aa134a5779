"""Taking back loot that two devices both gave before they met."""

from collections.abc import Callable
from functools import partial

from tankards.app.app import App
from tankards.model.character.gifts import without_repeat, without_undone_repeat
from tankards.model.character.state import Character
from tankards.model.content.loot import GivenLoot, Repeat, Share


def take_back(app: App) -> None:
    """Take back each repeat, outside undo. Every device that does so writes the same."""
    for before in app.store.scenes.all():
        scene = before.with_repeats_noted()
        if scene != before:
            app.store.scenes.put(scene.id, scene)
        records = {each.id: each for each in scene.given}
        for repeat in scene.repeats:
            _take_back(app, repeat, records.get(repeat.id))


def _take_back(app: App, repeat: Repeat, record: GivenLoot | None) -> None:
    if record is None:
        for share in repeat.shares:
            _change(app, share, partial(without_undone_repeat, record_id=repeat.id))
        return
    for share, part in zip(record.shares, record.parts_of(repeat.loot), strict=True):
        _change(app, share, partial(without_repeat, part=part, record_id=repeat.id))


def _change(app: App, share: Share, changed: Callable[[Character, Share], Character]) -> None:
    before = app.store.characters.reload(share.character)
    if before and (after := changed(before, share)) != before:
        app.store.characters.put(after.id, after)
