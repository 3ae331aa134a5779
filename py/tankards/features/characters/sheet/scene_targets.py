"""A sheet's controls for aiming at someone in the scene."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import characters
from tankards.app.handlers.controls import then_close, type_into
from tankards.app.handlers.rolling import aiming, checks, targets
from tankards.app.taps import Tap, call, with_input
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.limited_uses import why_used_up
from tankards.model import steps
from tankards.model.character.state import Character
from tankards.model.content.profile import NOTICING, named
from tankards.model.content.sheet import Sheet
from tankards.model.scenes.aiming import hanging_on_follow_up, why_not_on
from tankards.model.scenes.seen_people import SeenPerson
from tankards.ui.screen import Dialog
from tankards.ui.turn.handle import SheetHandle
from tankards.ui.turn.prompts import accept_or_retry, follow_ups
from tankards.ui.turn.skill_buttons import roll_bonus, skill_groups
from tankards.ui.widgets.buttons import button, choice, opens
from tankards.ui.widgets.emblems import emblem
from tankards.ui.widgets.fields import select
from tankards.ui.widgets.layout import card, chips
from tankards.ui.wording.conditions import chip_text
from tankards.ui.wording.words import sentence, signed


@dataclass(frozen=True)
class _Resisted:
    """The target's skill that the next check is against, unless its Trick names one."""

    skill: str = ""


@dataclass(frozen=True)
class AimedHandle:
    """A character whose open move is aimed at someone in the scene."""

    character: str
    target: str

    def take(self, *taken: steps.Step) -> Tap:
        return call(aiming.take, self.character, self.target, "", *taken)


def scene_card(character: Character, people: Iterable[SeenPerson]) -> h.Node:
    """Draw those who are in the scene. A tap on one offers the character's skills against them."""
    listed = [person_button(it, opens(call(_dialog, character.id, it.id))) for it in people]
    return card("In the scene", chips(listed), css_class="screen-only")


def person_button(
    person: SeenPerson, tap: Tap, disabled_reason: str | None = None, css_class: str = ""
) -> h.Node:
    held = ", ".join(chip_text(each.condition) for each in person.conditions)
    picture = emblem(person.emblem, person.name, foe=True) if person.emblem else None
    return button(
        [picture, h.span[person.name, held and [" ", h.small[held]]]],
        tap,
        f"person {css_class}",
        disabled_reason=disabled_reason,
    )


def waiting_at_someone(
    app: App, character: Character, sheet: Sheet, people: Sequence[SeenPerson]
) -> h.Node:
    """Draw the choice that waits after a roll, if it can be about someone in the scene."""
    turn, move = character.turn, character.turn.move
    if move is None:
        at_nobody = follow_ups(SheetHandle(character.id), turn, at_nobody=True)
        return [follow_up_targets(app, character, sheet, people), at_nobody]
    target = next((it for it in people if any(it.id == each.id for each in move.targets)), None)
    return target is not None and accept_or_retry(
        AimedHandle(character.id, target.id), sheet, turn, move, f"Against {target.name}"
    )


def follow_up_targets(
    app: App, character: Character, sheet: Sheet, people: Iterable[SeenPerson]
) -> h.Node:
    """Offer the next follow-up check at each person. The verdict then comes by itself."""
    check, effects = character.turn.follow_ups[0], hanging_on_follow_up(sheet, character)
    against = check.against or _resisting_skill(app, sheet)
    buttons = [
        person_button(
            each,
            call(aiming.take, character.id, each.id, against, steps.RollFollowUp()),
            why_not_on(sheet, effects, each.id, each.name),
            "main",
        )
        for each in people
    ]
    said = h.p(class_="effect")[
        f"{sentence(check.name)} against the {sheet.skill_name(against)} of"
    ]
    return h.div(class_="chips aiming")[
        said if check.against else _skill_picker(app, sheet), buttons
    ]


def attack_targets(character: Character, sheet: Sheet, people: Iterable[SeenPerson]) -> h.Node:
    """Offer an attacking Trick's check at each person, who meets it with their best defence."""
    effects = character.turn.move.lasting if character.turn.move else ()
    buttons = [
        person_button(
            each,
            AimedHandle(character.id, each.id).take(steps.RollCheck()),
            why_not_on(sheet, effects, each.id, each.name),
        )
        for each in people
    ]
    return card("Roll to hit someone in the scene", chips(buttons))


def _dialog(app: App, character_id: str, person_id: str) -> Dialog:
    character = characters.required(app, character_id)
    person = next((it for it in targets.people(app, character) if it.id == person_id), None)
    if person is None:
        raise IllegalMove("They are no longer in the scene.")
    sheet = characters.sheet_of(app, character)
    against = _resisting_skill(app, sheet)
    modifier = checks.options_of(app, character_id).modifier + app.draft(steps.Options).modifier

    def value(value_id: str, name: str) -> h.Node:
        ability = sheet.ability(value_id)
        limited = ability.limited if ability else None
        used_up = why_used_up(sheet.use_counts, limited, person_id, person.name)
        return choice(
            named(name),
            None,
            call(then_close, call(aiming.roll_skill, character_id, person_id, against, value_id)),
            disabled_reason=sheet.why_used_up(ability) or used_up,
            aside=signed(roll_bonus(sheet, character.turn, value_id) + modifier),
        )

    return Dialog(
        f"Roll against {person.name}", [_skill_picker(app, sheet), skill_groups(sheet, value)]
    )


def _skill_picker(app: App, sheet: Sheet) -> h.Node:
    skills = [(each.id, named(each.name)) for each in sheet.campaign.skills]
    chosen = _resisting_skill(app, sheet)
    return select("Against their", skills, chosen, with_input(type_into, _Resisted))


def _resisting_skill(app: App, sheet: Sheet) -> str:
    known = sheet.campaign.skills_by_id
    return next((it for it in (app.draft(_Resisted).skill, *NOTICING, *known) if it in known), "")
