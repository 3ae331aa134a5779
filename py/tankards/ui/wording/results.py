"""A result in words: its dice, its sum and its verdict. The page and Copy for a chat share it."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import Enum
from typing import assert_never

from tankards.mechanics.checks import Check, Defence, buildup_bonus, meets
from tankards.mechanics.effects import TrickEffect
from tankards.mechanics.rolls import SIDES, Outcome, Roll
from tankards.mechanics.sums import Handful
from tankards.mechanics.trick_dice import Attempt, die_total
from tankards.model.rolls.log import LogEntry
from tankards.model.rolls.results import (
    Announced,
    Chanced,
    Checked,
    Defender,
    Noted,
    Opposed,
    PartyChecked,
    Purpose,
    Result,
    Rolled,
    Struck,
    Summed,
    Tried,
    Undone,
    Withheld,
)
from tankards.ui.wording.effects import effect_text, remark_text
from tankards.ui.wording.words import added, counted, sentence, signed

DC_MET = "DC met"  # in place of "Success", while more is to come


class Fate(Enum):
    """What happened to a die, in the words that a screen reader says."""

    KEPT = ""
    DISCARDED = "rerolled"
    DROPPED = "dropped"
    EXPLODED = "explodes"
    MISSED = "misses"
    MET = "meets the DC"
    UNROLLED = "not rolled"
    SPENT = "spent"


@dataclass(frozen=True)
class Face:
    """One die as it is drawn. A value of 0 is a die that was not rolled."""

    sides: int
    value: int
    fate: Fate = Fate.KEPT


@dataclass(frozen=True)
class ResultText:
    """The parts of a result's text. `kind` names the roll, where its entry does not."""

    kind: str = ""
    faces: tuple[Face, ...] = ()
    working: str = ""
    total: int | None = None
    success: bool | None = None
    verdict: str = ""
    degree: str = ""
    effect: str = ""
    other_faces: tuple[Face, ...] = ()
    weighted: bool = False


def title(entry: LogEntry, described: ResultText) -> str:
    return ": ".join(filter(None, (entry.who, entry.what or described.kind)))


def plain_text(entry: LogEntry) -> str:
    described = describe(entry.result)
    if isinstance(entry.result, Noted | Withheld):
        return ": ".join(filter(None, (title(entry, described), described.effect)))
    verdict = ", ".join(filter(None, (described.verdict, described.degree)))
    parts = (title(entry, described), described.working, verdict, described.effect)
    return " ".join(f"{part.removesuffix('.')}." for part in parts if part)


def cost_text(result: Result) -> str:
    """Word the actions that were paid for a result, as in "Cost: Side action"."""
    paid = result.paid if isinstance(result, Tried | Checked | Struck) else ()
    names = Counter("next turn's " * each.borrowed + each.action.label for each in paid)
    listed = " and ".join(f"{times} {name}".removeprefix("1 ") for name, times in names.items())
    return listed and f"Cost: {listed} action{'s' * (len(paid) > 1)}"


def describe(result: Result) -> ResultText:
    match result:
        case Rolled(roll, break_point):
            described = _roll(roll)
            if break_point is not None:
                described = _with_outcome(described, roll.against(break_point))
            return _with_effect(described, result.effect)
        case Opposed():
            return _with_effect(_opposed(result), result.effect)
        case Announced(total, break_point):
            described = ResultText(working=f"Announced {total}", total=total)
            if break_point is not None:
                described = _with_outcome(described, result.against(break_point))
            return _with_effect(described, result.effect)
        case Chanced(chance):
            return ResultText(
                f"Chance Roll 1d/{chance.target}+",
                (Face(SIDES, chance.face),),
                f"Rolled {chance.face}, needing {chance.target} or more",
                success=chance.success,
                verdict="It happens" if chance.success else "It does not happen",
            )
        case Summed():
            return _sum(result)
        case Tried():
            return _trick(result)
        case Checked():
            return _checked(result)
        case Struck():
            return _struck(result)
        case PartyChecked():
            return _party_checked(result)
        case Noted(text):
            return ResultText(effect=text)
        case Withheld(pending=True):
            return ResultText(effect=f"{DC_MET}.")
        case Withheld(success, attack):
            return ResultText(
                effect="Hidden." if success is None else f"{verdict(success, attack)}."
            )
        case Undone():
            return ResultText()
        case _:
            assert_never(result)


def verdict(success: bool, attack: bool) -> str:
    """Word a success or failure. C1 ruling: only an attack is a hit or a miss."""
    return (("Failure", "Success"), ("Miss", "Hit"))[attack][success]


def attempt_faces(attempt: Attempt, spent: int = 0) -> tuple[Face, ...]:
    """List the faces rolled, then the unrolled dice, of which `spent` are marked as used."""
    faces = []
    for *exploded, last in attempt.dice:
        faces += [Face(attempt.sides, face, Fate.EXPLODED) for face in exploded]
        met = die_total((*exploded, last)) >= attempt.dc
        faces.append(Face(attempt.sides, last, Fate.MET if met else Fate.MISSED))
    fates = [Fate.SPENT] * spent + [Fate.UNROLLED] * (attempt.upgrades - spent)
    return (*faces, *(Face(attempt.sides, 0, fate) for fate in fates))


def attempt_text(attempt: Attempt) -> str:
    totals = (
        f"{die_total(faces)} ({', '.join(map(str, faces))} exploding)" if faces[1:] else faces[0]
        for faces in attempt.dice
    )
    rolled = ", ".join(map(str, totals))
    return f"DC {attempt.dc}, {counted(attempt.pool, 'die', 'dice')}: rolled {rolled}"


def _roll(roll: Roll) -> ResultText:
    faces = [Face(SIDES, face) for face in roll.pair]
    story = "A double is not rerolled: " if roll.weighted else ""
    if roll.discarded and roll.reroll:
        faces[roll.pair.index(roll.discarded)] = Face(SIDES, roll.discarded, Fate.DISCARDED)
        faces.append(Face(SIDES, roll.reroll))
        story = f"{roll.discarded} rerolled to {roll.reroll}: "
    faces += [Face(SIDES, face) for face in roll.explosions]
    if roll.explosions:
        six = Face(SIDES, SIDES)
        faces = [replace(face, fate=Fate.EXPLODED) if face == six else face for face in faces]
    dice = " + ".join(map(str, (*roll.kept, *roll.explosions)))
    return ResultText(
        "Weighted Roll" if roll.weighted else "Standard Roll",
        tuple(faces),
        f"{story}{dice}{added(roll.modifiers)} = {roll.total}",
        roll.total,
        success=False if roll.fumble else None,
        verdict="Fumble" if roll.fumble else "",
        weighted=roll.weighted,
    )


def _with_outcome(described: ResultText, outcome: Outcome, against: str = "") -> ResultText:
    return replace(
        described,
        working=f"{described.working} vs {against or f'Break Point {outcome.break_point}'}",
        success=outcome.success,
        verdict=described.verdict or ("Success" if outcome.success else "Failure"),
        degree=f"Balance {signed(outcome.balance) if outcome.balance else 0}",
    )


def _opposed(result: Opposed) -> ResultText:
    other = _roll(result.resisting)
    whose = f"{result.resisted_by}: " if result.resisted_by else ""
    against = f"{whose}{other.working}{' (fumble)' if result.resisting.fumble else ''}"
    described = _with_outcome(
        _roll(result.roll), result.roll.against(result.resisting.total), against
    )
    return replace(described, kind="Opposed roll", other_faces=other.faces)


def _sum(result: Summed) -> ResultText:
    """Describe a plain sum, as in "2 dropped: 6 (exploded) + 4 + 3 = 13"."""
    thrown, modifiers = result.sum.thrown, result.sum.modifiers
    faces, dropped, counted_faces = [], [], ""
    for each in thrown:
        handful, left_out = each.handful, each.dropped
        for index, face in enumerate(each.faces):
            exploded = handful.explodes_on(face)
            text = f"{face} (exploded)" if exploded else str(face)
            if index in left_out:
                faces.append(Face(handful.sides, face, Fate.DROPPED))
                dropped.append(text)
            else:
                faces.append(Face(handful.sides, face, Fate.EXPLODED if exploded else Fate.KEPT))
                counted_faces += f" {'-' if handful.sign < 0 else '+'} {text}"
    terms = (*(_notation(each.handful) for each in thrown), *(signed(m.value) for m in modifiers))
    working = (counted_faces + added(modifiers)).removeprefix(" + ").strip()
    story = f"{', '.join(dropped)} dropped: " if dropped else ""
    described = ResultText(
        "".join(terms).removeprefix("+"),
        tuple(faces),
        story + _equation(working, result.sum.total),
        result.sum.total,
    )
    return _against(described, result.sum.total, result.target)


def _equation(terms: str, total: int) -> str:
    """Write a sum with its total, unless a single number is all there is to it."""
    return f"Total {total}" if terms == str(total) else f"{terms} = {total}"


def _notation(handful: Handful) -> str:
    """Write a handful as it is typed, with its sign: "+4d6!kh3"."""
    keep = handful.keep
    kept = f"{'kh' if keep.highest else 'kl'}{keep.count}" if keep else ""
    return f"{handful.sign * handful.count:+d}d{handful.sides}{'!' * handful.explodes}{kept}"


def _trick(result: Tried) -> ResultText:
    attempt, names = result.attempt, result.skill_names
    bought = f". Bought: {', '.join(map(remark_text, result.bought))}" if result.bought else ""
    effect = effect_text(result.effect, lambda skill: names[skill]) if result.effect else ""
    if result.effect and result.effect.attack:
        effect += ", then a check to hit"
    spent = sum(each.times for each in result.bought)
    return ResultText(
        "Trick Dice",
        attempt_faces(attempt, spent),
        attempt_text(attempt) + bought,
        success=attempt.success,
        verdict=DC_MET if result.is_pending else verdict(attempt.success, attack=False),
        degree=_upgrades(result, spent) if attempt.success else "",
        effect=sentence(effect),
    )


def _upgrades(result: Tried, spent: int) -> str:
    """Word what the dice that were left have bought, or what they still can."""
    if result.effect:
        return f"{counted(spent, 'upgrade')} bought" if spent else "nothing bought"
    left = result.attempt.upgrades
    return f"{counted(left, 'die', 'dice')} to spend" if result.trick else counted(left, "upgrade")


def _check(check: Check) -> ResultText:
    if check.face is None:
        return ResultText("Check", working=f"Announced {check.total}", total=check.total)
    working = _equation(f"{check.face}{added(check.modifiers)}", check.total)
    return ResultText("Check", (Face(check.sides, check.face),), working, check.total)


def _checked(result: Checked) -> ResultText:
    described, total = _check(result.check), result.check.total
    if result.purpose is Purpose.BUILDUP:
        return replace(described, verdict=f"Buildup {signed(buildup_bonus(total))}")
    attack = result.purpose is Purpose.ATTACK
    described = _against(described, total, result.target, attack)
    if result.can_retry and described.verdict:
        enough = "Enough to hit" if attack else "Enough to succeed"
        return replace(described, verdict=enough if described.success else "Not enough yet")
    return _with_effect(described, result.effect)


def _struck(result: Struck) -> ResultText:
    defence = result.defence
    source = "rolled" if defence.rolled else "passive"
    against = f"{result.defender}'s {source} {result.defence_name} {_defence_total(defence)}"
    described = _check(result.check)
    described = _against(described, result.check.total, defence.total, result.attack, against)
    return _with_effect(described, result.effect)


def _defence_total(defence: Defence) -> str:
    conditions = ", ".join(f"{signed(each.value)} {each.name}" for each in defence.conditions)
    return f"{defence.total}{conditions and f' ({conditions})'}"


def _party_checked(result: PartyChecked) -> ResultText:
    """Describe a check against the party: who is beaten, and each one's number."""
    made, everyone = describe(result.made), result.defenders
    beaten = [each.name for each in everyone if result.beats(each)]
    rest = [each.name for each in everyone if not result.beats(each)]
    groups = (("Beaten", beaten), ("Not beaten", rest))
    numbers = "; ".join(map(_defender_text, everyone))
    return replace(
        made,
        working=f"{made.working} vs {result.defence_name}: {numbers}",
        verdict=made.verdict or f"Beats {len(beaten)} of {len(everyone)}",
        effect=" ".join(f"{label}: {', '.join(names)}." for label, names in groups if names),
    )


def _defender_text(defender: Defender) -> str:
    if roll := defender.roll:
        return f"{defender.name} {_roll(roll).working}{' (fumble)' * roll.fumble}"
    held = "held Defense roll " * defender.defence.rolled
    return f"{defender.name} {held}{_defence_total(defender.defence)}"


def _with_effect(described: ResultText, effect: TrickEffect | None) -> ResultText:
    if effect is None or described.success is False:
        return described
    text = effect_text(effect, str)
    return replace(described, effect=sentence(text) if described.success else f"On a hit: {text}")


def _against(
    described: ResultText, total: int, target: int | None, attack: bool = False, against: str = ""
) -> ResultText:
    if target is None:
        return described
    success = meets(total, target)
    return replace(
        described,
        working=f"{described.working} vs {against or target}",
        success=success,
        verdict=verdict(success, attack),
        degree=f"margin {signed(total - target) if total != target else 0}",
    )
