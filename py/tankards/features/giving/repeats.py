"""Taking back loot that two devices both gave before they met."""

from tankards.app.app import App
from tankards.model.character.gifts import without_repeat


def take_back(app: App) -> None:
    """Take back each repeat, outside undo. Every device that does so writes the same."""
    saved = app.store.characters
    for scene in app.store.scenes.all():
        for record in (each for each in scene.given if each.id in scene.repeated_loot):
            parts = record.parts_of(scene.repeated_loot[record.id])
            for share, part in zip(record.shares, parts, strict=True):
                before = saved.reload(share.character)
                if before and (after := without_repeat(before, share, part, record.id)) != before:
                    saved.put(after.id, after)
