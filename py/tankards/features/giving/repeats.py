"""Taking back what two devices both gave, or both handed over, before they met."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tankards.app.app import App
from tankards.model.character.gifts import without_repeat, without_undone_repeat
from tankards.model.character.state import Character
from tankards.model.character.things import without_doubles
from tankards.model.content.given_loot import Repeat
from tankards.model.scenes.repeated_things import without_repeated_things
from tankards.model.scenes.scene import Scene


def take_back(app: App) -> None:
    """Take back each repeat, outside undo. Every device that does so writes the same."""
    scenes = [_with_repeats_noted(app, each) for each in app.store.scenes.all()]
    for scene in scenes:
        for repeat in scene.repeats:
            _take_back_amounts(app, scene, repeat)
    saved = app.store.characters
    characters = saved.all()
    carried = {each.id: each.belongings.things for each in characters}
    for scene in scenes:
        carried = {key: without_repeated_things(it, scene) for key, it in carried.items()}
    carried = without_doubles(carried)
    for each in characters:
        if (things := carried[each.id]) != each.belongings.things:
            saved.put(each.id, replace(each, belongings=replace(each.belongings, things=things)))


def _with_repeats_noted(app: App, before: Scene) -> Scene:
    scene = before.with_repeats_noted()
    if scene != before:
        app.store.scenes.put(scene.id, scene)
    return scene


def _take_back_amounts(app: App, scene: Scene, repeat: Repeat) -> None:
    record = scene.loot_record(repeat.id)
    if record is None:
        for share in repeat.shares:
            _change(app, share.character, partial(without_undone_repeat, record_id=repeat.id))
        return
    for share, part in zip(record.shares, record.parts_of(repeat.loot), strict=True):
        _change(app, share.character, partial(without_repeat, part=part, record_id=repeat.id))


def _change(app: App, character_id: str, changed: Callable[[Character], Character]) -> None:
    before = app.store.characters.reload(character_id)
    if before and (after := changed(before)) != before:
        app.store.characters.put(after.id, after)
