"""Names an undo step by what it changed, as in "Health 12 → 11", where that is simple.

It is read from the documents before and after, so a new field or command needs nothing here.
"""

from collections.abc import Iterable
from dataclasses import replace

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters
from tankards.app.handlers.profiles import blank_sheet
from tankards.app.history import Change, UndoStep
from tankards.model.basics.differences import Changed, Difference, differences
from tankards.model.basics.field_paths import Field
from tankards.model.basics.memo import memo
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.saved_characters import with_characters
from tankards.model.encounter.state import Encounter
from tankards.model.scenes.scene import Scene
from tankards.model.turn.fighter import Fighter

LONGEST = 60


def name_of(app: App, step: UndoStep | None) -> str:
    """Name a step, or return "" for none. Foes' numbers stay out of it on a shared screen."""
    if step is None:
        return ""
    changed = step.changes[0].after if step.changes else None
    is_own = isinstance(changed, Character) and not changed.is_foe_or_monster
    if app.store.preferences.shared_screen and not is_own:
        return "The GM's move" if any(map(_concerns_hidden, step.changes)) else step.label
    return _name(app, step)


def _concerns_hidden(change: Change) -> bool:
    """Whether a step's label may name a hidden combatant or track, or terrain under fog."""
    before, after = change.before, change.after
    if isinstance(after, Scene):
        changed = {*(before.tracks if before else ())} ^ {*after.tracks}
        return any(not each.shown for each in changed)
    if not (isinstance(before, Encounter) and isinstance(after, Encounter)):
        return False
    old, new = ([each for each in it.combatants if each.hidden] for it in (before, after))
    painted = set() if before.map is after.map else {*after.map.terrain} - {*before.map.terrain}
    return old != new or before.acting in old or any(it.square in after.map.fog for it in painted)


@memo
def _name(app: App, step: UndoStep) -> str:
    before, after = (
        (step.changes[0].before, step.changes[0].after) if step.changes else (None, None)
    )
    said = ""
    match before, after:
        case Character(), Character():
            said = _of_fighter(app, before, after, after, step.sets_value)
        case Encounter(), Encounter() if step.sets_value:
            # An encounter's copies of saved characters may be out of date.
            saved = app.store.characters.get
            old = {each.id: each.before for each in step.changes[1:]}
            new = {each.id: each.after for each in step.changes[1:]}
            said = _of_encounter(
                app,
                with_characters(before, lambda each: old.get(each) or saved(each)),
                with_characters(after, lambda each: new.get(each) or saved(each)),
            )
        case Campaign(), Campaign() if step.sets_value:
            # Its own fields also hold the revision, which any edit may raise.
            in_parts = (each for each in differences(before, after) if each.path[1:])
            said = _worded(in_parts, blank_sheet(after))
    return said or step.label


def _of_encounter(app: App, before: Encounter, after: Encounter) -> str:
    for old in before.combatants:
        new = after.find(old.id)
        if new and new is not old and (said := _of_fighter(app, old, new, after, True)):
            return said
    return ""


def _of_fighter(
    app: App, old: Fighter, new: Fighter, saved_in: Character | Encounter, sets_value: bool
) -> str:
    if old.profile == new.profile and not sets_value:
        return ""
    if old.profile.level != new.profile.level:
        return ""  # a level changes many things, and the step's own label names it
    content, campaign = saved_in.cached_content, campaigns.of(app, saved_in)
    sheets = [characters.read_sheet(each.profile, content, campaign) for each in (new, old)]
    if old.profile != new.profile:
        # Full Health may only have followed a rank.
        followed = replace(old.profile, health=new.profile.health)
        before = old.profile if followed == new.profile else followed
        said = _worded(differences(before, new.profile), *sheets)
    elif old.health != new.health:
        said = f"Health {old.health} → {new.health}"
    else:
        found = (*differences(old.vitals, new.vitals), *differences(old.turn, new.turn))
        said = _worded(_plain_values(found), *sheets)
    return f"{said} ({new.name})" if said and old.name == new.name else said


def _plain_values(found: Iterable[Difference]) -> Iterable[Difference]:
    """Keep the differences that are numbers or texts, with each path cut to its last field."""
    for each in found:
        plain = isinstance(each, Changed) and {type(each.old), type(each.new)} <= {int, str}
        if plain and isinstance(each.path[-1], Field):
            yield replace(each, path=each.path[-1:])


def _worded(found: Iterable[Difference], *sheets: Sheet) -> str:
    """Word the first difference in a short line."""
    # Imported here, since every start imports this module and has no step to name.
    from tankards.ui.wording.differences import difference_lines

    lines = difference_lines(found, *sheets)
    line = " ".join(lines[0].replace(": ", " ", 1).split()) if lines else ""
    return f"{line[: LONGEST - 1]}…" if len(line) > LONGEST else line
