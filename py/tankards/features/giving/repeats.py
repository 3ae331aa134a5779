"""Taking back loot that two devices both gave before they met."""

from tankards.app.app import App
from tankards.model.character.gifts import without_repeat


def take_back(app: App) -> None:
    """Take back each repeat, outside undo. Every device that does so writes the same."""
    saved = app.store.characters
    for scene in app.store.scenes.all():
        for record in scene.repeated_loot:
            for share in record.shares:
                before = saved.reload(share.character)
                if before and (after := without_repeat(before, share, record.id)) != before:
                    saved.put(after.id, after)
                    app.history.forget(saved, after.id)
