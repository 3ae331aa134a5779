"""Finds the documents that keep a page from being drawn, and sets them aside."""

import traceback
from collections.abc import Callable

from tankards.storage.saves.store import Store


def set_aside_undrawable(store: Store, draw: Callable[[], object]) -> bool:
    """Set aside each document that makes `draw` fail, and say whether it now succeeds.

    All are set aside, then brought back one by one, since more than one may be at fault.
    """
    if not _failure(draw):
        return False
    documents = [(each, document_id) for each in store.documents for document_id in each.ids()]
    for repository, document_id in documents:
        repository.set_aside(document_id, "It is being tried.")
    mendable = not _failure(draw)
    for repository, document_id in documents:
        repository.bring_back(document_id)
        if mendable and (details := _failure(draw)):
            repository.set_aside(document_id, details)
    return mendable


def _failure(draw: Callable[[], object]) -> str:
    try:
        draw()
    except Exception:
        return traceback.format_exc()
    return ""
