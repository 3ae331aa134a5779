"""T2 across devices: the Defense roll against an attack that was rolled on another."""

from dataclasses import dataclass

import htpy as h

from tankards.app.app import App
from tankards.app.taps import Tap
from tankards.features.combat.acting import unasked
from tankards.features.combat.acting.incoming import what_is_coming
from tankards.features.combat.acting.tankards_rolls import roll_options
from tankards.features.combat.fight import Fight
from tankards.mechanics.modifiers import total_of
from tankards.model.content.profile import DEFENSE
from tankards.model.encounter import commands
from tankards.model.encounter.state import OpenAttack
from tankards.model.rolls.rolling import value_request
from tankards.model.steps import PLAIN, Options, StandardRoll
from tankards.model.turn.standard_rolls import known_to_tracker
from tankards.ui.screen import Screen
from tankards.ui.turn.called_totals import total_pad
from tankards.ui.turn.status_chips import bonus_text
from tankards.ui.widgets.buttons import choice
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, heading
from tankards.ui.widgets.odds import pair_odds
from tankards.ui.widgets.steppers import sets


@dataclass(frozen=True)
class _Form:
    """The options for a Defense roll, and which attack on whom they were set for."""

    attack: str = ""
    options: Options = PLAIN


def screen(app: App, fight: Fight, attack: OpenAttack) -> Screen | None:
    """Ask for the Defense roll, if this device is the one to make it."""
    attacker, defender = fight.encounter.get(attack.attacker), fight.encounter.get(attack.target)
    if not fight.runs(defender):
        return None
    draft, sheet = app.draft(_Form), fight.sheet(defender)
    key = f"{attack.move} {attack.target}"  # a Trick's targets roll one after another
    options = draft.options if draft.attack == key else PLAIN
    known = not fight.hides(attacker)
    # The attacker wins a tie, so the defender must pass the total.
    request = value_request(sheet, DEFENSE, options.against(attack.total + 1))

    def announce(total: int) -> Tap:
        return fight.does(commands.RollDefense(defender.id, StandardRoll(DEFENSE, announced=total)))

    roll = choice(
        [icon("shield"), "Roll Defense"],
        known and not sheet.redacted and pair_odds(request, fight.campaign),
        fight.does(commands.RollDefense(defender.id, StandardRoll(DEFENSE, options=options))),
        aside=bonus_text(sheet, total_of(request.modifiers)),
        css_class="main",
    )
    conditions = known_to_tracker(defender.turn.movement, sheet, commands.DEFENSE_ROLL)
    has_focus = DEFENSE in defender.profile.focuses
    body: h.Node = [
        heading(f"{attacker.name}: {attack.name}", f"Against {defender.name}"),
        what_is_coming(fight, defender),
        card(
            f"{defender.name} must beat {attack.total}" if known else f"{defender.name} defends",
            not defender.turn.mode.is_tracked
            and total_pad(app, "Defense total", defender, conditions, announce),
            roll_options("Modifier", has_focus, options, lambda new: sets(_Form(key, new))),
            roll,
            unasked.stop_asking(app, fight, defender),
        ),
    ]
    return Screen(attack.name, body, stage=f"defending {defender.id}")
