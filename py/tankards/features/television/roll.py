"""The latest roll, as its dice and one line."""

from dataclasses import dataclass, replace

import htpy as h

from tankards.features.television.state import TelevisionState
from tankards.model.rolls.log import LogEntry, cards
from tankards.model.rolls.results import Noted, Struck, Summed, Withheld
from tankards.ui.widgets.dice import dice, explosions
from tankards.ui.widgets.emblems import emblem
from tankards.ui.widgets.icons import icon
from tankards.ui.wording.results import DC_MET, ResultText, describe, title, verdict

MOST_DICE = 24  # of one roll, that are drawn


@dataclass(frozen=True)
class LatestRoll:
    """One card of the log, without its arithmetic. `main` is the entry whose dice are shown."""

    card: str
    main: LogEntry
    title: str
    text: ResultText
    damage: ResultText | None

    @property
    def id(self) -> str:
        """What stays the same when a verdict or a number to meet is added."""
        return self.main.amends or self.main.id


def latest_roll(state: TelevisionState) -> LatestRoll | None:
    """Find the newest roll that stands. It makes way for a handout, or goes with its fight."""
    fight = state.fight.encounter.id if state.fight else ""
    for lines in cards(reversed(state.log)):
        entries = [each.entry for each in lines if not each.undone]
        if entries and entries[-1].encounter not in ("", fight):
            return None
        if entries and state.handout and entries[-1].at < state.handout.at:
            return None
        if rolled := [each for each in entries if not isinstance(each.result, Noted)]:
            return _summed_up(rolled)
    return None


def roll_view(roll: LatestRoll, is_new: bool) -> h.Element:
    text, main = roll.text, roll.main
    damage_faces = roll.damage.faces if roll.damage else ()
    thrown: list[h.Node] = [dice(text.faces[:MOST_DICE], "thrown-now")] if text.faces else []
    if text.other_faces:
        thrown += [h.small["vs"], dice(text.other_faces, "thrown-now")]
    if not thrown and main.emblem:
        thrown.append(emblem(main.emblem, main.who))
    damage = (
        roll.damage is not None
        and h.span(class_="television-damage")[
            " ", dice(damage_faces[:MOST_DICE], "thrown-now"), f" {roll.damage.total} damage"
        ]
    )
    badge = explosions(text.faces + text.other_faces + damage_faces)
    mark = text.success is not None and icon("check" if text.success else "x")
    outcome = (
        text.verdict
        and h.b(class_="television-verdict", data_moment=is_new and f"{roll.id} {text.verdict}")[
            mark, text.verdict
        ]
    )
    tone = {True: "good", False: "bad", None: None}[text.success]
    return h.div(
        id=f"television-roll-{roll.id}",
        class_=["television-roll", tone, is_new and "just-rolled", bool(badge) and "explodes"],
        data_moment=is_new and roll.id,
    )[
        h.div(class_="television-dice")[thrown, badge],
        h.p[
            h.span(class_="television-what")[roll.title],
            " ",
            text.total is not None and [h.b(class_="television-total")[str(text.total)], " "],
            outcome,
        ],
        damage,
    ]


def _summed_up(rolled: list[LogEntry]) -> LatestRoll:
    attempts = [each for each in rolled if not isinstance(each.result, Summed)] or rolled
    sums = [each for each in rolled if each not in attempts]
    last = attempts[-1]
    seen = [each for each in attempts if not isinstance(each.result, Withheld)]
    main = ([each for each in seen if each.who == last.who] or seen or attempts)[-1]
    text = describe(main.result)
    heading = title(main, text)
    if main.who != last.who:  # a foe's own dice are secret, but not those that answer them
        heading = f"{title(last, describe(last.result))} against {main.who}'s {main.what}"
    damage = describe(sums[-1].result) if sums else None
    return LatestRoll(main.move or main.id, main, heading, _with_verdict(text, attempts), damage)


def _with_verdict(text: ResultText, attempts: list[LogEntry]) -> ResultText:
    """Add the verdict that later entries give. A move with several targets has one for each."""
    results = [each.result for each in attempts if isinstance(each.result, Struck | Withheld)]
    waits = [each for each in results if isinstance(each, Withheld) and each.pending]
    final = [each for each in results if each not in waits and each.success is not None]
    if not final:
        return replace(text, verdict=text.verdict or (DC_MET if waits else ""))
    won, is_attack = sum(bool(each.success) for each in final), final[-1].attack
    words = verdict(won > 0, is_attack)
    if len(final) > 1:
        words = f"{'Hits' if is_attack else 'Beats'} {won} of {len(final)}"
    return replace(text, success=won > 0, verdict=words)
