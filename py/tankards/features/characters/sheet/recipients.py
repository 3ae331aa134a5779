"""Asking a sheet's player who gets an effect that waits."""

from dataclasses import dataclass

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import characters
from tankards.app.handlers.controls import then_close, type_into
from tankards.app.handlers.rolling import aiming, targets
from tankards.app.taps import Tap, call, with_input
from tankards.mechanics.errors import IllegalMove
from tankards.mechanics.field_types import MAX_NAME
from tankards.mechanics.limited_uses import typed_id
from tankards.mechanics.tricks import Recipient
from tankards.model.basics.names import typed_name
from tankards.model.character.commands import Assign
from tankards.model.character.state import Character
from tankards.model.content.sheet import Sheet
from tankards.model.scenes.aiming import why_not_on
from tankards.model.scenes.seen_people import SeenPerson
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button, choice, opens
from tankards.ui.widgets.fields import entry_form
from tankards.ui.widgets.layout import hint
from tankards.ui.wording.conditions import lasting_text


@dataclass(frozen=True)
class _Typed:
    name: str = ""


def assigning(app: App, character: Character, sheet: Sheet) -> h.Node:
    """Offer the oldest waiting effect to those on whom it can land from this sheet.

    Anyone else enters it on their own. If its uses are counted for each target, they are named.
    """
    effect = character.turn.unassigned[0]
    for_ally, reached = effect.to is Recipient.ALLY, _reached(app, character)
    people = targets.people(app, character)
    offered = reached if for_ally else people

    def gives(name: str, identity: str, tap: Tap) -> h.Node:
        reason = why_not_on(sheet, (effect,), identity, name)
        return button(name, tap, "main fixed", disabled_reason=reason)

    asks = "For whom?" if for_ally or offered or effect.limited else "Tell the GM."
    others = opens(call(_dialog, character.id), _Typed())
    done = call(characters.command, character.id, Assign(to_self=False))
    is_last = effect.limited or effect.given_to or not for_ally
    return h.div(class_="chips aiming")[
        h.p(class_="effect")[f"{effect.name}: {lasting_text(effect)}. ", asks],
        for_ally
        and gives("Me", character.id, call(characters.command, character.id, Assign(to_self=True))),
        [gives(it.name, it.id, call(aiming.give, character.id, it.id)) for it in offered],
        effect.limited is not None and button("Others", others, "fixed"),
        button("Done" if is_last else "Others", done, "fixed"),
    ]


def _reached(app: App, character: Character) -> tuple[SeenPerson, ...]:
    """List those on whom an effect lands by itself. In a fight, whoever runs it enters that."""
    if targets.is_fighting(app, character):
        return ()
    return *targets.companions(app, character), *targets.people(app, character)


def _dialog(app: App, character_id: str) -> Dialog:
    character = characters.required(app, character_id)
    if not character.turn.unassigned:
        raise IllegalMove("Nothing is waiting to be given.")
    effect, sheet = character.turn.unassigned[0], characters.sheet_of(app, character)
    known = [
        choice(
            name,
            None,
            call(then_close, call(_give_to_name, character_id, name)),
            disabled_reason=why_not_on(sheet, (effect,), identity, name),
        )
        for identity, name in _known(app, character).items()
    ]
    typed = entry_form(
        "Their name",
        app.draft(_Typed).name,
        with_input(type_into, _Typed),
        with_input(_give_to_name, character_id),
        "Give it",
        MAX_NAME,
    )
    about = hint("This sheet counts the use. Tell them what they get.")
    return Dialog(f"{effect.name}: for whom?", [known, typed, about])


def _known(app: App, character: Character) -> dict[str, str]:
    """Return the names of all whom the sheet knows of or has counted a use on, by their ids."""
    counted = {it.target: it.target_name for it in character.vitals.use_counts if it.target_name}
    seen = (*targets.companions(app, character), *targets.people(app, character))
    known = counted | {each.id: each.name for each in seen}
    return {identity: name for identity, name in known.items() if identity != character.id}


def _give_to_name(app: App, character_id: str, text: str) -> None:
    character, name = characters.required(app, character_id), typed_name(text)
    known = {character.id: character.name} | _known(app, character)
    ids = {each.casefold(): identity for identity, each in reversed(known.items())}
    identity = ids.get(name.casefold(), typed_id(name))
    if any(each.id == identity for each in _reached(app, character)):
        aiming.give(app, character_id, identity)
    else:
        named = Assign(identity == character_id, identity, known.get(identity, name))
        characters.command(app, character_id, named)
    app.view.dialog = None
