"""Entering in one step an attack or Trick that a player has rolled elsewhere."""

from dataclasses import dataclass, replace

import htpy as h

from tankards.app.app import App
from tankards.app.taps import Tap, call
from tankards.features.combat.fight import Fight, TrackerHandle
from tankards.features.combat.numbers import defences_text
from tankards.mechanics.conditions import Condition, at_strength
from tankards.mechanics.effects import Measure
from tankards.mechanics.lasting import LastingEffect, lasting_effects, quantities_named_by
from tankards.mechanics.tricks import (
    Effect,
    GiveCondition,
    Quantity,
    Recipient,
    RestoreHealth,
    Trick,
)
from tankards.model import steps
from tankards.model.content.profile import named
from tankards.model.content.sheet import Sheet
from tankards.model.encounter import commands
from tankards.model.encounter.play.effects import why_not_call
from tankards.model.encounter.state import Combatant
from tankards.model.turn.vitals_commands import TakeHit
from tankards.ui.screen import Dialog
from tankards.ui.turn.health import HitDetails, defeat_toggle, hit_toggles
from tankards.ui.widgets.buttons import button, choice, opens, segmented, toggle
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import chips, hint, row
from tankards.ui.widgets.number_pad import number_pad
from tankards.ui.widgets.steppers import sets, stepper
from tankards.ui.wording.conditions import lasting_text
from tankards.ui.wording.words import measure_text, sentence


@dataclass(frozen=True)
class _Called:
    """What the player has said of their move so far."""

    option: int = 0
    targets: tuple[str, ...] = ()
    switched: frozenset[str] = frozenset()  # conditions turned from how the attack starts them
    quantities: tuple[tuple[str, int], ...] = ()  # those of the Trick that upgrades raised


@dataclass(frozen=True)
class _Attack:
    """A weapon or Trick. A hit always has its `effects`, and upgrades can add the `optional`."""

    name: str
    weapon: str = ""
    trick: Trick | None = None
    effects: tuple[Effect, ...] = ()
    optional: tuple[Effect, ...] = ()
    skill: str = ""

    @property
    def is_harmless(self) -> bool:
        """Whether it is a Trick that deals no damage without upgrades."""
        return bool(self.trick and self.trick.attack and not self.trick.attack.damage)


def attack_tap(handle: TrackerHandle) -> Tap:
    return opens(call(_attack_dialog, handle), _Called(), HitDetails())


def trick_tap(handle: TrackerHandle, trick_id: str) -> Tap:
    return opens(call(_trick_dialog, handle, trick_id), _Called())


def _attack_dialog(app: App, handle: TrackerHandle) -> Dialog:
    """Ask with what and at whom. The GM has said "hit", so the damage then finishes it."""
    (fight, actor), called, details = handle.find(app), app.draft(_Called), app.draft(HitDetails)
    sheet, others = fight.sheet(actor), fight.targets_for(actor)
    attacks = _attacks(sheet)
    attack = attacks[min(called.option, len(attacks) - 1)]
    targets = [each for each in others if each.id in called.targets]
    offered = _offered_conditions(attack, sheet, called)
    given = tuple(each for each, on in offered if on)
    extras = [each for each in _not_on_targets(attack.optional) if isinstance(each, GiveCondition)]
    own: list[Effect] = [
        *_not_on_targets(attack.effects),
        *(each for each in extras if each.condition in called.switched),
    ]
    gifts = _lasting(attack.name, attack.trick, own, sheet, called)
    distances = [fight.encounter.distance(actor, each) for each in targets]

    def hits(damage: int) -> Tap:
        hit = TakeHit(damage, details.same_square or set(distances) == {0}, details.solid)
        ids = tuple(each.id for each in targets)
        return fight.finishes(
            commands.CallHit(actor.id, attack.name, ids, hit, given, details.defeats, attack.skill),
            *[commands.CallTrick(actor.id, attack.name, gifts)] * bool(gifts),
        )

    def target(each: Combatant) -> h.Node:
        on, theirs = each in targets, fight.sheet(each)
        rest = tuple(t for t in called.targets if t != each.id)
        numbers = not theirs.redacted and defences_text(theirs)
        if numbers and each.turn.defense:
            numbers += f" · holds a Defense roll of {each.turn.defense.total}"
        picks = sets(replace(called, targets=rest if on else (*rest, each.id)))
        return choice([icon("check" if on else "crosshair"), each.name], numbers, picks, pressed=on)

    def condition(each: Condition, on: bool) -> h.Node:
        return toggle(
            each.name, on, lambda _: sets(replace(called, switched=called.switched ^ {each.id}))
        )

    names = [(n, each.name) for n, each in enumerate(attacks)]
    holds_buildup = any(each.turn.buildup for each in targets) and None in distances
    no_damage = button("A hit for no damage", hits(0), "main" * attack.is_harmless)
    after_target: h.Node = bool(targets) and [
        chips([condition(*each) for each in offered], [_switch(each, called) for each in extras]),
        _quantities(
            attack.trick,
            called,
            [e for e in (*attack.effects, *attack.optional) if _gives(e, given) or e in own],
        ),
        attack.is_harmless and no_damage,
        hint("If it hits, tap the damage dealt. Armor comes off it."),
        number_pad(app, "Damage", hits),
        chips(defeat_toggle(details), hit_toggles(details, sheet, holds_buildup=holds_buildup)),
        not attack.is_harmless and no_damage,
        _compare(fight, actor, attack, targets),
    ]
    return Dialog(
        f"{actor.name} attacks",
        h.div(class_="stack will-grow")[
            segmented(
                "Attack with", names, called.option, lambda n: sets(_Called(n, called.targets))
            ),
            h.div(class_="values", role="group", aria_label="Target")[
                [target(each) for each in others]
            ],
            after_target or hint("Tap each target." if others else "Nobody else is standing."),
        ],
    )


def _compare(fight: Fight, actor: Combatant, attack: _Attack, targets: list[Combatant]) -> h.Node:
    """Offer the longer way, in which the target picks a defence and the tracker judges a total."""
    begin = commands.Begin(actor.id, steps.DeclareAttack(attack.weapon), targets[0].id)
    return choice(
        "Compare their total",
        "The target picks a defence, or makes a Defense check",
        fight.finishes(begin),
        disabled_reason="Pick one target for this." if targets[1:] else None,
    )


def _trick_dialog(app: App, handle: TrackerHandle, trick_id: str) -> Dialog:
    (fight, actor), called = handle.find(app), app.draft(_Called)
    sheet = fight.sheet(actor)
    trick = sheet.known_trick(trick_id)
    optional = [each for each in _optional(trick) if isinstance(each, GiveCondition)]
    effects = [*trick.effects, *(each for each in optional if each.condition in called.switched)]
    lasting = _lasting(trick.name, trick, effects, sheet, called)

    works = choice(
        "It works",
        "; ".join(map(lasting_text, lasting)),
        fight.finishes(commands.CallTrick(actor.id, trick.name, lasting)),
        disabled_reason=why_not_call(fight.encounter, actor),
        css_class="main",
    )
    body = [
        hint(trick.text),
        chips([_switch(each, called) for each in optional]),
        _quantities(trick, called, effects),
        works,
    ]
    return Dialog(f"{actor.name}: {trick.name}", body)


def _switch(effect: GiveCondition, called: _Called) -> h.Node:
    """The toggle for a condition that an upgrade gives."""
    switched = sets(replace(called, switched=called.switched ^ {effect.condition}))
    return toggle(
        effect.text or effect.condition, effect.condition in called.switched, lambda _: switched
    )


def _not_on_targets(effects: tuple[Effect, ...]) -> list[GiveCondition | RestoreHealth]:
    """What an attack gives to its user or an ally."""
    lasting = (each for each in effects if isinstance(each, GiveCondition | RestoreHealth))
    return [each for each in lasting if each.to is not Recipient.TARGETS]


def _attacks(sheet: Sheet) -> list[_Attack]:
    weapons = [
        _Attack(
            named(each.name), each.id, effects=(GiveCondition(each.condition),), skill=each.skill
        )
        for each in sheet.profile.attacks
    ]
    tricks = [
        _Attack(each.name, "", each, each.effects, _optional(each), each.skill)
        for each in sheet.tricks
        if each.attack
    ]
    return [*weapons, *tricks, _Attack("Other attack")]


def _optional(trick: Trick) -> tuple[Effect, ...]:
    return tuple(dict.fromkeys(each for each in trick.every_effect if each not in trick.effects))


def _offered_conditions(
    attack: _Attack, sheet: Sheet, called: _Called
) -> list[tuple[Condition, bool]]:
    """The conditions that a hit can leave, each with whether it is switched on."""
    offered: dict[str, tuple[Condition, bool]] = {}
    for effect in (*attack.effects, *attack.optional):
        if isinstance(effect, GiveCondition) and effect.to is Recipient.TARGETS:
            always = effect in attack.effects and bool(
                _lasting("", attack.trick, [effect], sheet, _Called())
            )
            for lasting in _lasting("", attack.trick, [effect], sheet, called, least=1):
                offered.setdefault(effect.condition, (lasting.conditions[0], always))
    for each in sheet.campaign.conditions if attack.trick is None else ():
        if each.common:
            offered.setdefault(each.id, (at_strength(each), False))
    return [(each, always != (each.id in called.switched)) for each, always in offered.values()]


def _lasting(
    name: str,
    trick: Trick | None,
    effects: list[Effect],
    sheet: Sheet,
    called: _Called,
    least: int = 0,
) -> tuple[LastingEffect, ...]:
    numbers = {each.id: max(least, each.base) for each in (trick.quantities if trick else ())}
    return lasting_effects(name, effects, numbers | dict(called.quantities), sheet.find_condition)


def _gives(effect: Effect, conditions: tuple[Condition, ...]) -> bool:
    return isinstance(effect, GiveCondition) and any(
        each.id == effect.condition for each in conditions
    )


def _quantities(trick: Trick | None, called: _Called, effects: list[Effect]) -> h.Node:
    """A stepper for each of the Trick's quantities on which these effects depend."""
    used = quantities_named_by(effects)
    least, numbers = (1 if trick and trick.attack else 0), dict(called.quantities)

    def line(quantity: Quantity) -> h.Node:
        def set_to(new: int) -> Tap:
            return sets(replace(called, quantities=tuple((numbers | {quantity.id: new}).items())))

        amount = numbers.get(quantity.id, max(least, quantity.base))
        label = sentence(measure_text(Measure(quantity, amount)))
        return row(
            label, stepper(sentence(quantity.text.replace("{n}", "…")), amount, set_to, least)
        )

    return [line(each) for each in (trick.quantities if trick else ()) if each.id in used]
