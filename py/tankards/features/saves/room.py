"""The card that shows what takes the room on this device, and lets it be removed."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import characters, navigation
from tankards.app.handlers.page_in_play import may_show_pages
from tankards.app.handlers.saving import archiving, pictures
from tankards.app.history import Change
from tankards.app.route import to
from tankards.app.taps import Tap, call
from tankards.features.merging.wording import document_name
from tankards.features.saves import clearing
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import named
from tankards.model.encounter.state import Encounter
from tankards.model.scenes.documents import SideDocument
from tankards.storage.saves import room
from tankards.storage.saves.pictures import UNUSED_DAYS
from tankards.storage.saves.replicas import Replicas
from tankards.storage.saves.undo_store import gives_way
from tankards.ui.widgets.buttons import button, icon_button, link, opens
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, fold, hint, row, warning
from tankards.ui.wording.words import counted, size_text

NEARLY_FULL = "This browser's storage is nearly full. Back up, then remove what you can spare."
ARCHIVE_SHUT = (
    "The browser will not open the archive. Nothing is lost, but finished fights and older rolls "
    "stay with the other saves, which have far less room."
)


def room_card(app: App) -> h.Node:
    store = app.store
    # What gives way to a save takes no room from it.
    sizes = Counter({key: n for key, n in room.sizes(store.storage).items() if not gives_way(key)})
    used = sizes.total()
    is_short = app.room.nearly_full or (app.saving and store.unsaved)
    most = used if is_short else max(room.SMALLEST_QUOTA, used + room.RESERVE)
    kinds = [
        _kind(app, sizes, "character", "Characters", store.characters.all(), _character),
        _kind(app, sizes, "encounter", "Encounters", store.finished.unarchived(), _encounter),
        _kind(app, sizes, "campaign", "Campaigns", store.campaigns.all(), _campaign),
        may_show_pages(app) and _side_kind(app, sizes, "Pages", store.pages),
        _side_kind(app, sizes, "Handouts", store.handouts),
        _side_kind(app, sizes, "Recaps", store.evenings),
    ]
    return card(
        "Room",
        is_short and warning(NEARLY_FULL),
        store.archive.failing
        and [warning(ARCHIVE_SHUT), button("Try again", call(archiving.try_again))],
        h.progress(class_="room", value=used, max=most or 1, aria_label="Room that is used"),
        hint(
            f"The saves take {size_text(used)}. Browsers allow {size_text(room.SMALLEST_QUOTA)} or "
            "more. Finished fights and older rolls move to an archive with far more room."
        ),
        kinds,
        _pictures(app),
        _history(app, sizes),
        [
            clearing.damaged_row(each)
            for each in store.damaged
            if not each.crash and store.backend.read(each.key)
        ],
    )


def _kind(
    app: App,
    sizes: Counter[str],
    kind: str,
    title: str,
    documents: Iterable[Character | Encounter | Campaign | SideDocument],
    control: Callable[[str, str], h.Node],
) -> h.Node:
    """Draw a fold with the documents of one kind, the largest first."""
    sized = [(sizes[f"{kind}/{each.id}"], named(each.name), each.id) for each in documents]

    def rows() -> h.Node:
        return [
            row(name, control(document_id, name), size_text(size) if size else "Not saved")
            for size, name, document_id in sorted(sized, reverse=True)
        ]

    total = size_text(sum(size for size, _, _ in sized))
    return bool(sized) and fold(
        f"room-{kind}", f"{title} ({len(sized)}) · {total}", app.view.folds, rows
    )


def _pictures(app: App) -> h.Node:
    stubs = app.store.pictures.stubs.all()
    if not stubs:
        return None
    unused = len({each.id for each in stubs} - pictures.used(app))
    detail = f"{size_text(sum(each.size for each in stubs))} in the archive"
    if unused:
        detail += f" · {unused} no longer in use, and cleared after {UNUSED_DAYS} days"
    return row(counted(len(stubs), "picture"), None, detail)


def _history(app: App, sizes: Counter[str]) -> h.Node:
    fights, volumes = app.store.finished.stubs.all(), app.store.log.volumes.all()
    recent = sum(size for key, size in sizes.items() if key.startswith("log/"))
    older = volumes and f", and {size_text(sum(each.size for each in volumes))} in the archive"
    in_archive = f"{size_text(sum(each.size for each in fights))} in the archive"
    return [
        bool(fights)
        and row(
            counted(len(fights), "finished fight"),
            icon_button("trash", "Remove finished fights", opens(call(clearing.fights_dialog))),
            in_archive,
        ),
        bool(recent)
        and row(
            "The log",
            icon_button("trash", "Remove older rolls", opens(call(clearing.log_dialog))),
            f"{size_text(recent)}{older or ''}",
        ),
    ]


def _character(character_id: str, name: str) -> h.Node:
    return _delete_button(name, call(characters.delete, character_id))


def _encounter(encounter_id: str, name: str) -> h.Node:
    return _delete_button(name, call(_delete_encounter, encounter_id))


def _delete_encounter(app: App, encounter_id: str) -> None:
    from tankards.features.combat import encounters  # which few players' devices have

    encounters.delete(app, encounter_id)


def _side_kind(app: App, sizes: Counter[str], title: str, repository: Replicas[Any]) -> h.Node:
    def control(document_id: str, name: str) -> h.Node:
        return _delete_button(name, call(_delete, repository, document_id))

    return _kind(app, sizes, repository.kind, title, repository.all(), control)


def _campaign(campaign_id: str, name: str) -> h.Node:
    """Lead to the campaign's screen, which says what its removal would affect."""
    return link(icon("chevron-right"), navigation.in_campaign(campaign_id), "bare", f"Open {name}")


def _delete_button(name: str, delete: Tap) -> h.Node:
    return icon_button("trash", f"Delete {name}", call(_delete_and_stay, delete))


def _delete_and_stay(app: App, delete: Tap) -> None:
    delete(app)
    app.go(to("saves"))


def _delete(app: App, repository: Replicas[Any], document_id: str) -> None:
    if document := repository.reload(document_id):
        label = f"Delete a {document.noun}"  # players may see the Undo button
        app.commit(label, Change(repository, document_id, document, None))
        app.say(f"Deleted {document_name(document)}.", undo=True)
