"""“Is this fight fair?”: the dialog that shows a simulation's figures as they come."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import assert_never

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.app.taps import call
from tankards.features.combat import encounters
from tankards.features.combat.combatants import absent_party
from tankards.features.combat.fairness import handlers
from tankards.features.combat.fairness.handlers import Simulation
from tankards.mechanics.errors import IllegalMove
from tankards.model.basics.participants import Role
from tankards.model.content.campaign import Campaign
from tankards.model.content.games import Game
from tankards.model.encounter.state import Encounter
from tankards.model.simulation.results import Proportion, Results, Winner
from tankards.model.simulation.simulator import MOST_ROUNDS, left_out, why_not_simulate
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button, choice
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import fold, hint, warning
from tankards.ui.widgets.progress import progress_bar
from tankards.ui.wording.words import counted, percent, sentence

FEWEST_FIGHTS = 5  # before any figure is shown
_NOT_YET = "…"


@dataclass(frozen=True)
class _Method:
    """How the simulator plays one game, in words."""

    tactics: tuple[str, ...]
    left_out: str
    also_left_out: str  # said only in the fold


_AVATAR = _Method(
    tactics=(
        (
            "Each action goes on the weapon or Trick that is worth most on average, counting "
            "damage, healing and conditions. Each spare die buys the upgrade that adds most."
        ),
        (
            "A Secondary action ends a harmful condition, or goes on a good Trick. Otherwise "
            "someone unhurt whose attack cannot be retried builds up, and the rest keep it to "
            "retry a miss or for a Defense check."
        ),
        "A target uses its best defence against that very attack.",
        "Limited uses are kept to, and healing can bring a fallen ally back.",
    ),
    left_out="the map, retreat, and whatever a Trick does only in words",
    also_left_out="reach, hiding, follow-up checks, and trading or borrowing an action",
)
_TANKARDS = _Method(
    tactics=(
        (
            "They use the attack that is worth most on average, with its Focus, and first shake "
            "off one harmful condition if they can."
        ),
    ),
    left_out="the map, retreat, special abilities and Character Tokens",
    also_left_out="movement, hiding, Perils, healing, and whatever a condition says only in words",
)
_TANKARDS_WITH_TRICKS = _Method(
    tactics=(
        (
            "They use the attack or Trick that is worth most on average, with its Focus, and "
            "first shake off one harmful condition if they can."
        ),
        "Each spare die buys the upgrade that adds most, and limited uses are kept to.",
    ),
    left_out=f"{_TANKARDS.left_out}, and whatever a Trick does only in words",
    also_left_out="movement, reach, hiding, Perils and follow-up checks",
)


def _method_of(campaign: Campaign) -> _Method:
    match game := campaign.game:
        case Game.AVATAR:
            return _AVATAR
        case Game.TANKARDS:
            return _TANKARDS_WITH_TRICKS if campaign.tricks else _TANKARDS
        case _:
            assert_never(game)


def start(app: App, encounter_id: str) -> None:
    handlers.start(app, encounter_id, call(_dialog, encounter_id))


def _dialog(app: App, encounter_id: str) -> Dialog:
    if app.viewer.role is not Role.GM:
        raise IllegalMove("There is no simulation to show.")
    played, title, again = app.draft(Simulation), "Is this fight fair?", call(start, encounter_id)
    encounter, results = played.encounter, played.results
    whole, _ = handlers.as_it_stands(app, encounters.required(app, encounter_id))
    if reason := why_not_simulate(whole):
        return Dialog(title, [h.p[reason], _left_out(whole), _party_offer(app, encounter_id)])
    if encounter is None or not handlers.is_current(app, encounter_id):
        changed = warning("The encounter has changed, so the simulation no longer holds.")
        return Dialog(title, [changed, button("Simulate it as it is now", again, "main")])
    stopped = h.div(class_="job")[
        h.div[h.small[f"{counted(results.fights, 'fight')} played"]], button("Play more", again)
    ]
    # Every line is there from the start, so that Stop does not move as the figures come.
    shown = results if results.fights >= FEWEST_FIGHTS else Results()
    method = _method_of(campaigns.of(app, encounter))
    body: h.Node = [
        progress_bar(app.job) if app.job else stopped,
        hint(
            f"This is a simulation, with a mix of simple tactics. It leaves out {method.left_out}."
        ),
        _left_out(whole),
        _harmless(played.harmless),
        _answer(shown),
        _falls(encounter, shown),
        fold("simulation", "How it plays", app.view.folds, lambda: _how_it_plays(method, shown)),
    ]
    return Dialog(title, body)


def _party_offer(app: App, encounter_id: str) -> h.Node:
    party = absent_party(app, encounter_id)
    add = call(handlers.add_party, encounter_id, call(_dialog, encounter_id))
    names = ", ".join(each.name for each in party)
    return bool(party) and choice([icon("users"), "Add the party"], names, add, css_class="main")


def _left_out(encounter: Encounter) -> h.Node:
    names = [
        f"{each.name} ({'no Health left' if each.health <= 0 else 'defeated'})"
        for each in left_out(encounter)
    ]
    return bool(names) and warning(f"Left out: {', '.join(names)}.")


def _harmless(names: tuple[str, ...]) -> h.Node:
    return bool(names) and warning(
        f"No damage is written down for {', '.join(names)}, so they deal none here."
    )


def _answer(results: Results) -> h.Node:
    wins, undecided = results.won_by(Winner.PARTY), results.won_by(Winner.NOBODY)
    usual = average = _NOT_YET
    if results.fights:
        usual = " to ".join(map(str, dict.fromkeys(results.usual_rounds)))
        average = f"{results.mean_rounds:.1f} ±\u00a0{results.rounds_margin:.1f}"
    return h.div(class_="simulated")[
        h.p["The party wins ", h.b[_percent(wins)], " ", _margin(wins)],
        h.p[f"Rounds: usually {usual}"],
        h.p[f"On average {average}"],
        undecided.times > 0
        and h.p[f"In {_percent(undecided)} of fights, nobody has won after {MOST_ROUNDS} rounds."],
    ]


def _line(name: str, proportion: Proportion) -> h.Node:
    bar = h.progress(value=proportion.times, max=proportion.fights or 1, aria_hidden="true")
    return h.tr[
        h.th(scope="row")[name], h.td[bar], h.td[_percent(proportion), " ", _margin(proportion)]
    ]


def _falls(encounter: Encounter, results: Results) -> h.Node:
    def table(caption: str, foe: bool) -> h.Node:
        side = (each for each in encounter.combatants if each.foe == foe)
        lines = [_line(each.name, results.falls(each.id)) for each in side]
        return h.table(class_="falls")[h.caption[caption], h.tbody[lines]]

    return [
        table("Who falls in the party", False),
        table("Which foes fall", True),
        hint("± is the margin of error: 19 times in 20, endless play would end up within it."),
    ]


def _how_it_plays(method: _Method, results: Results) -> h.Node:
    def wins(caption: str, *, foes: bool) -> h.Node:
        by_way = results.wins_by_targeting(foes=foes).items()
        lines = [_line(sentence(way.value), share) for way, share in by_way]
        return h.table(class_="falls")[h.caption[caption], h.tbody[lines]]

    return [
        h.p["The app plays both sides by its own rules, from the Health that they have now."],
        h.p[
            "In each fight a side keeps to one of four ways of picking targets. "
            "Each of the party's meets each of the foes' equally often."
        ],
        wins("The party wins when it attacks", foes=False),
        wins("The party wins when the foes attack", foes=True),
        [h.p[each] for each in method.tactics],
        h.p[f"It also leaves out {method.also_left_out}."],
    ]


def _percent(proportion: Proportion) -> str:
    return percent(Fraction(proportion.times, proportion.fights)) if proportion.fights else _NOT_YET


def _margin(proportion: Proportion) -> h.Node:
    return proportion.fights > 0 and h.small[f"±\u00a0{ceil(proportion.margin * 100)}"]
