"""Which pictures this device uses, and clearing the others."""

from tankards.app.app import App
from tankards.model.basics.pictures import ids_in
from tankards.storage.converter import to_data, to_json


def used(app: App) -> set[str]:
    """Find the pictures that the saves name, those that did not fit included."""
    store = app.store
    unsaved = (it for kind in store.documents if kind.unsaved for it in kind.all())
    return store.pictures.named_by_saves().union(*map(_named_by, unsaved))


def clear_unused(app: App) -> None:
    """Clear the pictures that nothing has named for long. Undo and redo count as naming them."""
    pictures, history = app.store.pictures, app.history
    wanted = used(app)
    changes = (each for step in (*history.done, *history.undone) for each in step.changes)
    for change in changes:
        if not wanted.issuperset(pictures.stubs.ids()):
            wanted |= _named_by(change.before) | _named_by(change.after)
    pictures.clear_unused(wanted, int(app.clock()))


def _named_by(document: object) -> set[str]:
    return set() if document is None else ids_in(to_json(to_data(document)))
