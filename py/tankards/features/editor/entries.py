"""Adding and removing a campaign's entries, and the named parts of one."""

from dataclasses import dataclass, replace

from tankards.app.app import App
from tankards.app.handlers import campaign_edits, campaigns, characters
from tankards.app.handlers.navigation import in_campaign, lead_to
from tankards.features.editor import edits
from tankards.mechanics.origin import Origin
from tankards.model.authoring import paths, templates
from tankards.model.authoring.parts import PartKind, TrickPart, parts_of
from tankards.model.authoring.paths import FEATS, TRICKS, CampaignPath, list_of
from tankards.model.authoring.removal import removed
from tankards.model.basics.ids import free_id
from tankards.model.basics.names import typed_name, with_remark
from tankards.model.content.campaign import Campaign
from tankards.model.content.entry_kinds import CampaignEntry, EntryKind, entries_of
from tankards.model.content.profile import Profile

FULL_SHEET = "full/"


@dataclass(frozen=True)
class NewEntry:
    """What a new entry starts from.

    `source` is "" for a blank, `FULL_SHEET`, "KIND/ID" to copy, or "device/ID" of a sheet.
    """

    source: str = ""
    skill: str = ""

    def with_source(self, source: str) -> "NewEntry":
        return replace(self, source=source)

    def with_skill(self, skill: str) -> "NewEntry":
        return replace(self, skill=skill)


def add(app: App, campaign_id: str, kind: EntryKind, name: str) -> None:
    """Add an entry, starting from what the `NewEntry` draft says, and open it."""
    campaign, new = campaigns.required(app, campaign_id), app.draft(NewEntry)
    source, _, source_id = new.source.partition("/")
    entry: CampaignEntry
    if new.source == FULL_SHEET:
        entry = Profile("", "")
    elif source == "device":
        entry = characters.required(app, source_id).profile
    elif source:
        entry = paths.read(campaign, list_of(EntryKind(source)).item(source_id))
    else:
        entry = templates.entry(campaign, kind, new.skill)
    _add_and_open(app, campaign, kind, entry, name)


def duplicate(app: App, campaign_id: str, kind: EntryKind, entry_id: str) -> None:
    campaign = campaigns.required(app, campaign_id)
    entry = paths.read(campaign, list_of(kind).item(entry_id))
    _add_and_open(app, campaign, kind, entry, with_remark(entry.name, "copy"))


def add_subskill(app: App, campaign_id: str, parent: str, name: str) -> None:
    campaign = campaigns.required(app, campaign_id)
    _add_and_open(
        app, campaign, EntryKind.SKILLS, templates.entry(campaign, EntryKind.SKILLS, parent), name
    )


def continue_chain(app: App, campaign_id: str, feat_id: str, name: str) -> None:
    """Add a feat that needs this one, and open it."""
    campaign = campaigns.required(app, campaign_id)
    feat = templates.next_in_chain(paths.read(campaign, FEATS.item(feat_id)))
    _add_and_open(app, campaign, EntryKind.FEATS, feat, name)


def add_granting_feat(app: App, campaign_id: str, trick_id: str, name: str) -> None:
    campaign = campaigns.required(app, campaign_id)
    trick = paths.read(campaign, TRICKS.item(trick_id))
    _add(app, campaign, EntryKind.FEATS, templates.granting(trick), name)


def remove(app: App, campaign_id: str, kind: EntryKind, entry_id: str) -> None:
    campaign = campaigns.required(app, campaign_id)
    name = paths.read(campaign, list_of(kind).item(entry_id)).name
    saved = campaign_edits.save(
        app, removed(campaign, list_of(kind).item(entry_id)), f"Remove {name}"
    )
    app.go(in_campaign(saved.id, kind))
    app.say(f"Removed {name}.", undo=True)


def add_part(app: App, campaign_id: str, trick_id: str, kind: PartKind, words: str) -> None:
    """Add a part to a Trick, and unfold it."""
    trick = paths.read(campaigns.required(app, campaign_id), TRICKS.item(trick_id))
    part = templates.part(trick, kind, typed_name(words))
    parts = TRICKS.item(trick_id).field(lambda trick: parts_of(trick, kind))
    edits.append(app, campaign_id, parts, part)
    app.view.folds = app.view.folds | {fold_at(parts.item(part.id))}


def need_advantage(app: App, campaign_id: str, feat_id: str, name: str) -> None:
    """Make a feat need an advantage."""
    needs = FEATS.item(feat_id).field(lambda feat: feat.needs)
    edits.include(app, campaign_id, needs.field(lambda needs: needs.advantages), typed_name(name))


def fold_at(path: CampaignPath[TrickPart]) -> str:
    """Return the key of the fold that shows a part."""
    return "/".join(map(str, path.steps))


def _add_and_open(
    app: App, campaign: Campaign, kind: EntryKind, entry: CampaignEntry, name: str
) -> None:
    saved = _add(app, campaign, kind, entry, name)
    lead_to(app, in_campaign(saved.id, kind, entries_of(saved, kind)[-1].id))


def _add(
    app: App, campaign: Campaign, kind: EntryKind, entry: CampaignEntry, name: str
) -> Campaign:
    name = typed_name(name)
    new_id = free_id(name, {each.id for each in entries_of(campaign, kind)})
    entry = replace(entry, id=new_id, name=name, origin=Origin.OWN)
    return campaign_edits.save(app, paths.appended(campaign, list_of(kind), entry), f"Add {name}")
