"""Bringing a starter's adventure into a campaign: its pages, its people and its encounter.

None of it goes into the campaign itself, which players get. Whatever is here already is left as
it is, and each part gets the same id on any device, so that two devices' adventures meet as one.
"""

import io
import re
import tomllib
import zipfile
from base64 import b64encode
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from tankards.app.app import App, new_id
from tankards.app.handlers import campaigns, page_in_play
from tankards.app.history import Change
from tankards.app.job import Work
from tankards.app.picked_files import PickedFile
from tankards.features.notebook.files.importing import Outcome, read_in
from tankards.features.notebook.files.picked import BROKEN_ZIP
from tankards.features.notebook.handlers.links import Kind, Targets
from tankards.mechanics.errors import IllegalMove
from tankards.model.basics.ids import digest
from tankards.model.character.state import new_character
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import Profile
from tankards.model.content.sample_encounters import SampleEncounter
from tankards.model.encounter.from_sample import prepared
from tankards.storage.converter import from_data

NOT_ON_SITE = "The site does not have that adventure. Update the app, and try again."
_CAST = "cast.toml"


@dataclass(frozen=True)
class Cast:
    """An adventure's `cast.toml`: the people to talk to, and the fight with its foes."""

    people: tuple[Profile, ...]
    foes: tuple[Profile, ...]
    encounter: SampleEncounter


@dataclass(frozen=True)
class Adventure:
    """An adventure as it is read from its zip. `files` are its pages and their pictures."""

    cast: Cast
    files: Mapping[str, bytes]


def read(data: bytes) -> Adventure:
    """Read an adventure's zip, or raise `IllegalMove`."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
    except BROKEN_ZIP:  # some hosts answer every address with a page
        raise IllegalMove(NOT_ON_SITE) from None
    cast = from_data(tomllib.loads(files.pop(_CAST).decode()), Cast)
    people = tuple(
        replace(each, photo=b64encode(files.pop(f"portraits/{each.id}.jpg", b"")).decode())
        for each in cast.people
    )
    return Adventure(replace(cast, people=people), files)


def bring_in(app: App, campaign_id: str, starter: Campaign, data: bytes) -> Work:
    """Add what the campaign lacks of the adventure in `data`, as one step of undo."""
    adventure, campaign = read(data), campaigns.required(app, campaign_id)
    files = [
        PickedFile(
            name,
            _without_lacking_conditions(content, starter, campaign)
            if name.endswith(".md")
            else content,
        )
        for name, content in adventure.files.items()
    ]
    notebook = yield from read_in(app, campaign_id, files)
    app.store.refresh()
    report = notebook.save(*_cast_changes(app, campaign, adventure.cast))
    is_new = report.outcomes[Outcome.ADDED] == len(report.pages)
    if report.pages and (is_new or not page_in_play.of(app, campaign_id)):
        page_in_play.put_in_play(app, campaign_id, report.pages[0])
    if report.problems:
        app.refuse(f"Not all of the adventure came in. {report.problems[0]}")
    elif report.changed:
        app.say("The adventure is in your notebook.", undo=True)
    else:
        app.say("The notebook has the whole adventure already.")


def _without_lacking_conditions(page: bytes, starter: Campaign, campaign: Campaign) -> bytes:
    """Take out of a page's requests any condition that this copy of the starter lacks."""
    text, known = page.decode(), {each.name for each in campaign.conditions}
    for name in {each.name for each in starter.conditions} - known:
        text = re.sub(rf"(; fail: .+), {re.escape(name)}(?=\r?\n)", r"\1", text)
    return text.encode()


def _cast_changes(app: App, campaign: Campaign, cast: Cast) -> Iterator[Change]:
    """Yield the changes that save the people and the encounter, except any that are here."""
    here = Targets(app, campaign.id).all

    def id_if_lacking(kind: Kind, part: Profile | SampleEncounter) -> str:
        # A part that came into the starter keeps its id when it moves into the starter's copy.
        usual, moved = digest(campaign.id, part.id), digest(campaign.based_on, part.id)
        if any(
            it.kind is kind and (it.id in (usual, moved) or it.name == part.name) for it in here
        ):
            return ""
        return new_id() if _is_taken(app, usual) else usual

    for profile in cast.people:
        if person_id := id_if_lacking(Kind.PERSON, profile):
            person = replace(new_character(person_id, profile, campaign), foe=True)
            yield Change(app.store.characters, person_id, None, person)
    if fight_id := id_if_lacking(Kind.ENCOUNTER, cast.encounter):
        fight = prepared(replace(campaign, foes=cast.foes), cast.encounter, fight_id)
        yield Change(app.store.encounters, fight_id, None, fight)


def _is_taken(app: App, document_id: str) -> bool:
    repositories = app.store.characters, app.store.encounters
    is_saved = any(each.get(document_id) or each.is_damaged(document_id) for each in repositories)
    return is_saved or bool(app.store.finished.stubs.get(document_id))
