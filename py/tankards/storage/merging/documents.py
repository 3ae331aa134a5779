"""What is particular to the merging of each kind of document."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, TypeVar, cast

from tankards.mechanics.field_types import Local, Quiet
from tankards.model.character.belongings import with_gifts, without_gifts
from tankards.model.character.state import Character
from tankards.model.content.battle_map import BattleMap
from tankards.model.content.campaign import Campaign
from tankards.model.content.games import Game
from tankards.model.content.lookup import Content
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.state import Combatants, Encounter, Preparation
from tankards.model.scenes.scene import Scene
from tankards.model.scenes.tracks import Track
from tankards.storage.merging.paths import Layout

T = TypeVar("T")
PLAYED = "played"  # the path of an encounter that holds its fight
REVISION = "revision"  # the path of a campaign that holds its number


@dataclass(frozen=True)
class _EncounterParts:
    """An encounter as it merges: what was prepared in parts, and what was played as one value."""

    id: str
    name: str
    campaign: str
    game: Game
    notes: str
    loot: str
    mapped: bool
    group_roll: bool
    shows_numbers: bool
    confirms_hits: bool
    awaits_totals: Quiet[bool]
    combatants: Combatants
    map: BattleMap
    played: Encounter | None
    cached_content: Local[Content]


# The fields that an encounter has whether it is played or not.
_OUTSIDE_PLAY = [
    each.name for each in fields(_EncounterParts) if each.name not in ("combatants", "map", PLAYED)
]


@dataclass(frozen=True)
class _SceneParts(Scene):
    """A scene as it merges. A track's count comes from its steps.

    A step also writes its track in `moved`, where that outlasts a removal but replaces no edit.
    """

    shown: Quiet[Mapping[str, bool]] = field(default_factory=dict)  # by track
    moved: Quiet[Mapping[str, Track]] = field(default_factory=dict)


@cache
def _layout_for(document_type: type) -> Layout[Any]:
    if document_type is Encounter:
        return Layout(_EncounterParts, _split_encounter, _join_encounter)
    if document_type is Character:
        return Layout(Character, _split_character, _join_character)
    if document_type is Scene:
        return Layout(_SceneParts, _split_scene, _join_scene, _tracks_moved)
    return Layout(document_type)


def layout_of(document: T) -> Layout[T]:
    document_type: type = type(document)
    return _layout_for(document_type)


def completed(merged: T, ours: T, theirs: T) -> T:
    """Give a merged document the copies of content that it has come to use."""
    match merged, ours, theirs:
        case Character() as new, Character() as held, Character() as arriving:
            return cast(T, _with_content(new, held, arriving))
        case Encounter() as fight, Encounter(), Encounter() as other if merged is not ours:
            content = other.cached_content.joined(fight.cached_content)
            return cast(T, replace(fight, cached_content=content))
    return merged


def _with_content(merged: Character, held: Character, arriving: Character) -> Character:
    """Keep the copies that were here, by which the sheet tells what its campaign has changed."""
    if merged.campaign != held.campaign:
        held, arriving = arriving, held
    elif merged.profile == held.profile:
        return merged
    both = arriving.cached_content.joined(held.cached_content)
    nowhere = Campaign(id=merged.campaign, name="", game=merged.game)
    used = Sheet(merged.profile, both, nowhere).content_used()
    return replace(merged, cached_content=used, outline=held.outline)


def _split_character(character: Character) -> Character:
    """Keep gifts apart from the Tokens and ranks that a player sets, so that both count."""
    profile = without_gifts(character.profile, character.belongings)
    return character if profile is character.profile else replace(character, profile=profile)


def _join_character(parts: Character) -> Character:
    profile = with_gifts(parts.profile, parts.belongings)
    return parts if profile is parts.profile else replace(parts, profile=profile)


def _split_scene(scene: Scene) -> _SceneParts:
    parts = _SceneParts(**{each.name: getattr(scene, each.name) for each in fields(Scene)})
    tracks = tuple(replace(each, count=0, shown=False) for each in scene.tracks)
    shown = {each.id: each.shown for each in scene.tracks}
    return replace(parts, tracks=tracks, shown=shown, moved={each.id: each for each in tracks})


def _join_scene(parts: _SceneParts) -> Scene:
    scene = Scene(**{each.name: getattr(parts, each.name) for each in fields(Scene)})
    kept = (each for _, each in sorted(parts.moved.items()) if not parts.track(each.id))
    tracks = (replace(it, shown=parts.shown.get(it.id, False)) for it in (*parts.tracks, *kept))
    return replace(scene, tracks=tuple(each.counted(scene.steps) for each in tracks))


def _tracks_moved(old: Scene, new: Scene) -> list[str]:
    """List the paths in `moved` of the tracks whose counts differ."""
    moved = (it for it in new.tracks if (was := old.track(it.id)) and was.count != it.count)
    return [f"moved/{each.id}" for each in moved]


def _split_encounter(encounter: Encounter) -> _EncounterParts:
    outside = {name: getattr(encounter, name) for name in _OUTSIDE_PLAY}
    if not (encounter.started or encounter.over):
        return _EncounterParts(
            **outside, combatants=encounter.combatants, map=encounter.map, played=None
        )
    prepared = encounter.prepared or Preparation()
    blank = Encounter(encounter.id, "", "", encounter.game)
    played = replace(encounter, prepared=None, **{it: getattr(blank, it) for it in _OUTSIDE_PLAY})
    return _EncounterParts(
        **outside, combatants=prepared.combatants, map=prepared.map, played=played
    )


def _join_encounter(parts: _EncounterParts) -> Encounter:
    outside = {name: getattr(parts, name) for name in _OUTSIDE_PLAY}
    # One copy may have made the map smaller while another put someone on its edge.
    combatants = tuple(
        replace(each, square=None) if each.square and not parts.map.holds(each.square) else each
        for each in parts.combatants
    )
    if parts.played is None:
        return Encounter(**outside, combatants=combatants, map=parts.map)
    prepared = Preparation(combatants, parts.map) if combatants else None
    outside["awaits_totals"] = False
    return replace(parts.played, **outside, prepared=prepared)
