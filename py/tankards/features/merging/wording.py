"""How two versions of a document differ, in a player's words."""

from dataclasses import replace

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters
from tankards.app.handlers.profiles import blank_sheet
from tankards.mechanics.limited_uses import times_text
from tankards.mechanics.marks import Merged
from tankards.mechanics.origin import Origin
from tankards.model.basics.differences import Changed, differences
from tankards.model.basics.field_paths import field_of
from tankards.model.basics.names import bracketed
from tankards.model.character.belongings import with_given_ranks
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign, exported
from tankards.model.content.lookup import Content
from tankards.model.content.profile import named
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.preparation import as_prepared
from tankards.model.encounter.saved_characters import with_characters
from tankards.model.encounter.state import Encounter
from tankards.model.scenes.documents import SideDocument
from tankards.model.scenes.scene import Scene
from tankards.storage.merging.documents import PLAYED, layout_of
from tankards.ui.wording.belongings import belongings_lines
from tankards.ui.wording.conditions import chip_text
from tankards.ui.wording.differences import difference_lines, text_change
from tankards.ui.wording.words import counted, health_text

_COPIES = field_of(Character, lambda character: character.cached_content)
_SKILLS = field_of(Content, lambda content: content.skills)
_FEATS = field_of(Content, lambda content: content.feats)

Document = Character | Encounter | Campaign | SideDocument


def change_lines(app: App, before: Document, after: Document) -> list[str]:
    """List what it takes to get from one version to another."""
    match before, after:
        case Character() as old, Character() as new:
            return _of_character(app, old, new)
        case Encounter() as old_fight, Encounter() as new_fight:
            return _of_encounter(app, old_fight, new_fight)
        case Campaign() as old_campaign, Campaign() as new_campaign:
            return _of_campaign(old_campaign, new_campaign)
        case Scene() as old_scene, Scene() as new_scene:
            return _of_scene(old_scene, new_scene)
    return _of_fields(before, after)


def document_name(document: Document) -> str:
    """Name a document in a list of several kinds."""
    if isinstance(document, SideDocument):
        return f"{named(document.name)}{bracketed(document.noun)}"
    return named(document.name)


def _of_fields(old: Document, new: Document) -> list[str]:
    """Name each field that differs, and say how if it is a text."""
    layout = layout_of(old)
    was = layout.values(old)
    lines = (
        f"{label}: {text_change(was[path], now)}"
        if isinstance(now, str) and path in was
        else f"{label} changes"
        for path, now in layout.changes(old, new).items()
        if layout.part_at(path).merged is not Merged.QUIETLY
        and (label := layout.part_at(path).names[0].replace("_", " ").capitalize())
    )
    return list(dict.fromkeys(lines))


def _of_scene(old: Scene, new: Scene) -> list[str]:
    lines = [f"The track {it.name} is removed" for it in old.tracks if not new.track(it.id)]
    lines += [
        f"{each.name}: {each.count} of {each.end}, {'shown' if each.shown else 'not shown'}"
        for each in new.tracks
        if each != old.track(each.id)
    ]
    others_differ = (old.page, old.people, old.showing) != (new.page, new.people, new.showing)
    return lines + ["The page, people or handout in play change"] * others_differ


def _of_campaign(old: Campaign, new: Campaign) -> list[str]:
    found = list(differences(exported(replace(old, revision=new.revision)), exported(new)))
    # Every edit makes an entry the table's own, which is not worth a second line.
    marks = [it for it in found if isinstance(it, Changed) and isinstance(it.new, Origin)]
    edited = [it.path[:2] for it in found if it not in marks]
    found = [it for it in found if not (it in marks and it.path[:2] in edited)]
    return difference_lines(found, blank_sheet(new), blank_sheet(old))


def _of_character(app: App, old: Character, new: Character) -> list[str]:
    sheets = characters.sheet_of(app, new), characters.sheet_of(app, old)
    lines = [f"Campaign: {sheets[1].campaign.name} → {sheets[0].campaign.name}"] * (
        old.campaign != new.campaign
    )
    if old.vitals.wounds != new.vitals.wounds:
        lines.append(f"Health: {health_text(old)} → {health_text(new)}")
    if old.vitals.fights_on != new.vitals.fights_on:
        lines.append("Fights on" if new.vitals.fights_on else "No longer fights on")
    lines += _of_conditions(old, new) + _of_uses(sheets[1], sheets[0])
    lines += belongings_lines(old.belongings, new.belongings)
    if new.level_granted > max(old.level_granted, new.profile.level):
        lines.append(f"Earns level {new.level_granted}")
    elif old.level_granted > max(new.level_granted, old.profile.level):
        lines.append(f"Level {old.level_granted} is no longer waiting")
    before, after = (
        replace(
            old,
            profile=with_given_ranks(it.profile, {}),
            journal=it.journal,
            foe=it.foe,
            levelling=it.levelling,
            cached_content=_played_by(sheet),
        )
        for it, sheet in ((old, sheets[1]), (new, sheets[0]))
    )
    # Copies of feats and skills come and go with the profile's, which have their own lines.
    implied = [(_COPIES, _FEATS)] * (old.profile.feats != new.profile.feats)
    implied += [(_COPIES, _SKILLS)] * (old.profile != new.profile)
    found = (each for each in differences(before, after) if each.path not in implied)
    settings = differences(sheets[1].settings, sheets[0].settings)
    return lines + difference_lines((*found, *settings), *sheets)


def _played_by(sheet: Sheet) -> Content:
    used = sheet.content_used()
    return replace(used, skills=tuple(sorted(used.skills, key=lambda skill: skill.id)))


def _of_conditions(old: Character, new: Character) -> list[str]:
    before, after = (
        {each.key: replace(each, fight="") for each in it.vitals.conditions} for it in (old, new)
    )
    lines = [f"{each.condition.name} ends" for key, each in before.items() if key not in after]
    for key, each in after.items():
        now = chip_text(each.condition)
        if key not in before:
            lines.append(f"Gains {now}")
        elif before[key] != each:
            was = chip_text(before[key].condition)
            lines.append(f"{was} → {now}" if was != now else f"{now} is given anew")
    return lines


def _of_uses(old: Sheet, new: Sheet) -> list[str]:
    left = {each.key for each in new.use_counts}
    back = (old.name_of_use(each) for each in old.use_counts if each.key not in left)
    used = (each for each in new.use_counts if each not in old.use_counts)
    return [
        *(f"{name} can be used again" for name in back),
        *(f"{new.name_of_use(each)}: used {times_text(each.times)}" for each in used),
    ]


def _of_encounter(app: App, old: Encounter, new: Encounter) -> list[str]:
    layout, sheet = layout_of(old), blank_sheet(campaigns.of(app, new))
    # A saved character is as its sheet has it, whatever an encounter last noted.
    before, after = (
        with_characters(as_prepared(each), app.store.characters.get) for each in (old, new)
    )
    lines = []
    if PLAYED in layout.changes(old, new):
        was, now = _progress(old), _progress(new)
        lines.append(
            f"The fight: {was} → {now}" if was != now else f"The fight goes otherwise: {now}"
        )
    lines += [f"{each.name} leaves" for each in before.combatants if not after.find(each.id)]
    for each in after.combatants:
        earlier = before.find(each.id)
        if earlier != each:
            lines.append(f"{each.name} {'is set up otherwise' if earlier else 'joins'}")
    lines += ["The map changes"] * (before.map != after.map)
    rest = replace(
        after,
        combatants=before.combatants,
        map=before.map,
        cached_content=before.cached_content,
        campaign=before.campaign,
    )
    return lines + difference_lines(differences(before, rest), sheet)


def _progress(encounter: Encounter) -> str:
    if encounter.over:
        return f"over after {counted(encounter.rounds_fought, 'round')}"
    return f"in round {encounter.round.number}" if encounter.started else "not started"
