"""The chart of K8: a row of bars for each skill, which opens to its figures feat by feat."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

import htpy as h

from tankards.features.odds import charts
from tankards.features.odds.charts import ChartData, one_decimal
from tankards.features.odds.investment import NEVER, Benchmark, FeatCount, Investment, investments
from tankards.mechanics.feats import element_of
from tankards.mechanics.odds.tricks import expected_upgrades, success
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import named
from tankards.ui.widgets.emblems import element_class
from tankards.ui.widgets.layout import columns, empty, fold, hint, rule
from tankards.ui.wording.words import counted, listed, percent

Statistic = Callable[[int, int, int], Fraction]  # of a DC, a pool and a die's sides

_BAR_STEP, _BAR_WIDTH, _BAR_HEIGHT = 14, 11, 24
_FEWEST_PLACES = 10  # so that the bars of a small game look small
_LEADERS_NAMED = 4


def chart(campaign: Campaign, folds: frozenset[str], before: Campaign | None = None) -> h.Node:
    """Draw every skill that has feats or Tricks. Those that differ from `before` come first."""
    skills = investments(campaign)
    if not skills:
        return empty("chart-column", f"{campaign.name} offers no feats yet.")
    old = {each.skill.id: each for each in (investments(before) if before else skills)}
    changed = [each for each in skills if old.get(each.skill.id) != each]
    same = [each for each in skills if old.get(each.skill.id) == each]
    places = max(_FEWEST_PLACES, *(each.top.pool for each in skills))

    def row(skill: Investment) -> h.Node:
        name = f"{'preview' if before else 'feats'}-{skill.skill.id}"
        title = _title(skill, old.get(skill.skill.id), places)
        element = element_of(skill.skill.id, campaign.skills_by_id)
        return h.div(class_=element_class(element))[
            fold(name, title, folds, partial(_detail, campaign, skill))
        ]

    def rows(listed: list[Investment]) -> h.Node:
        return h.div(class_="investments")[map(row, listed)]

    return [
        h.p(class_="answer")[_leaders(campaign, skills, previewing=bool(changed))],
        _keys(skills, previewing=bool(changed)),
        [h.h3["Changed by the pack"], rows(changed)] if changed else None,
        h.h3["As before"] if before and same else None,
        rows(same) if same else None,
        _others(campaign, skills),
        hint(
            "A bar is one die of the pool. The figures are for the hardest and the easiest "
            "Trick with all of a skill's feats, on ",
            rule(f"d{campaign.settings.trick_die} Trick Dice", "K3"),
            ". A failure counts as no upgrades.",
        ),
    ]


def _leaders(campaign: Campaign, skills: list[Investment], *, previewing: bool) -> h.Node:
    """Say which skills can roll the most dice."""
    most = skills[0].top.pool
    names = [named(each.skill.name) for each in skills if each.top.pool == most]
    if len(names) > _LEADERS_NAMED + 1:
        names[_LEADERS_NAMED:] = [f"{len(names) - _LEADERS_NAMED} more"]
    allowed = max(each.within_budget.pool for each in skills)
    limit = f", though the budget stops at {allowed}" if allowed < most else ""
    goes = "would go" if previewing else "goes"
    return [
        f"{campaign.name} {goes} furthest in ",
        h.strong[listed(names)],
        f": up to {_dice(most)}{limit}.",
    ]


def _keys(skills: list[Investment], *, previewing: bool) -> h.Node:
    def key(drawing: h.Node, text: str) -> h.Node:
        box = f"0 0 {_BAR_STEP} {_BAR_HEIGHT}"
        return h.span[h.svg(class_="bars", viewBox=box, aria_hidden="true")[drawing], text]

    over_budget = any(each.within_budget != each.top for each in skills)
    return h.p(class_="keys bar-keys")[
        h.span["Chance of the"],
        key(_bar(0, Fraction(1), "easiest"), "easiest"),
        key(_bar(0, Fraction(1), "hardest"), "hardest Trick"),
        over_budget and key([_bar(0, Fraction(1), "easiest"), _cross(0)], "over the budget"),
        previewing and key(_plus(0, _BAR_HEIGHT // 2), "new with the pack"),
    ]


def _title(skill: Investment, before: Investment | None, places: int) -> h.Node:
    """Draw a skill's row: its name, bars and figures, and any dice that it gains on `before`."""
    was = before.top.pool if before else 1 + skill.inherited
    was, pool = min(was, skill.top.pool), skill.top.pool
    return h.span(class_="investment")[
        h.span(class_="name")[named(skill.skill.name)],
        " ",
        _bars(skill, was, places),
        h.span(class_="pool")[f"{was} → " if was != pool else "", _dice(pool)],
        " ",
        h.small[" · ".join(_summary(skill))],
    ]


def _summary(skill: Investment) -> Iterator[str]:
    yield counted(skill.offered, "feat")
    if not skill.benchmarks:
        yield "no Tricks of its own"
        return
    top, hardest_first = skill.top, skill.benchmarks[::-1]
    chances = (percent(_measured(success, skill, each, top)) for each in hardest_first)
    upgrades = (_measured(expected_upgrades, skill, each, top) for each in hardest_first)
    yield " to ".join(dict.fromkeys(chances))
    yield f"{' to '.join(dict.fromkeys(map(one_decimal, upgrades)))} upgrades"


def _bars(skill: Investment, pool_before: int, places: int) -> h.Node:
    def bar(step: FeatCount) -> h.Node:
        x = step.feats * _BAR_STEP
        chances = [_measured(success, skill, each, step) for each in skill.benchmarks]
        return [
            _bar(x, Fraction(1), "slot"),
            [_bar(x, chances[0], "easiest"), _bar(x, chances[-1], "hardest")] if chances else None,
            step.level == NEVER and _cross(x),
            step.pool > pool_before and _plus(x, _BAR_HEIGHT + 6),
        ]

    height = _BAR_HEIGHT + (11 if skill.top.pool > pool_before else 0)
    box = f"0 0 {places * _BAR_STEP} {height}"
    return h.svg(class_="bars", viewBox=box, aria_hidden="true")[map(bar, skill.steps)]


def _bar(x: int, chance: Fraction, css_class: str) -> h.Node:
    height = round((_BAR_HEIGHT - 1) * float(chance), 1)
    return h.path(
        class_=css_class, d=f"M{x + 1} {_BAR_HEIGHT - 0.5}v-{height}h{_BAR_WIDTH}v{height}z"
    )


def _cross(x: int) -> h.Node:
    """Fade a bar and strike it out."""
    stroke = h.path(class_="mark", d=f"M{x + 1} {_BAR_HEIGHT - 1}l{_BAR_WIDTH} {2 - _BAR_HEIGHT}")
    return [_bar(x, Fraction(1), "faded"), stroke]


def _plus(x: int, y: int) -> h.Node:
    return h.path(class_="mark", d=f"M{x + 2.5} {y}h8m-4 -4v8")


def _detail(campaign: Campaign, skill: Investment) -> h.Node:
    most_upgrades = Fraction(max(1, skill.top.pool - 1))
    chances = _figure(skill, "Chance of success", success, percent)
    upgrades = _figure(skill, "Expected upgrades", expected_upgrades, one_decimal)
    notes = " ".join(_notes(campaign, skill))
    drawn = bool(skill.benchmarks) and len(skill.steps) > 1
    return [
        drawn and columns(charts.lines(chances), charts.lines(upgrades, most=most_upgrades)),
        _table(skill, with_levels=campaign.has_levels),
        notes and hint(notes),
    ]


def _figure(
    skill: Investment, title: str, measure: Statistic, text: Callable[[Fraction], str]
) -> ChartData:
    return ChartData(
        title,
        f"Feats in {named(skill.skill.name)}",
        [_feats_label(skill, step) for step in skill.steps],
        [_trick_label(each) for each in skill.benchmarks],
        [[_measured(measure, skill, it, step) for it in skill.benchmarks] for step in skill.steps],
        text,
    )


def _table(skill: Investment, *, with_levels: bool) -> h.Node:
    def cells(benchmark: Benchmark, step: FeatCount) -> h.Node:
        chance = percent(_measured(success, skill, benchmark, step))
        upgrades = one_decimal(_measured(expected_upgrades, skill, benchmark, step))
        learnt = _most_feats(skill, step) >= benchmark.fewest_feats
        return [h.td[each if learnt else f"({each})"] for each in (chance, upgrades)]

    def row(step: FeatCount) -> h.Node:
        return h.tr[
            h.th(scope="row")[_feats_label(skill, step)],
            h.td[str(step.pool)],
            with_levels and h.td["none" if step.level == NEVER else str(step.level)],
            [cells(each, step) for each in skill.benchmarks],
        ]

    first = ["Feats", "Dice", *(["Level"] if with_levels else [])]
    head = [
        h.tr[
            [h.th(scope="col", rowspan=2 if skill.benchmarks else None)[name] for name in first],
            [h.th(scope="colgroup", colspan=2)[_trick_label(each)] for each in skill.benchmarks],
        ],
        bool(skill.benchmarks)
        and h.tr[
            [h.th(scope="col")[name] for name in ("Odds", "Upgrades") * len(skill.benchmarks)]
        ],
    ]
    return charts.framed_table(
        f"{named(skill.skill.name)}, feat by feat", head, [row(each) for each in skill.steps]
    )


def _notes(campaign: Campaign, skill: Investment) -> Iterator[str]:
    """Yield a sentence for each thing that shapes or limits a skill's figures."""
    if skill.inherited:
        parent = campaign.skills_by_id.get(skill.skill.parent)
        name = named(parent.name) if parent else "its parent"
        yield f"This counts {counted(skill.inherited, 'feat')} from {name}."
    if skill.offered > skill.top.feats:
        idle = counted(skill.offered - skill.top.feats, "feat")
        yield f"The pool is capped at {_dice(skill.top.pool)}, which leaves {idle} with no die."
    if skill.within_budget != skill.top:
        yield f"The budget stops a character at {_dice(skill.within_budget.pool)} at most."
    if campaign.has_levels:
        yield "The level is the earliest that the feats' needs and any budget allow."
    for each in skill.benchmarks:
        if each.fewest_feats:
            yield f"{named(each.trick.name)} takes {counted(each.fewest_feats, 'feat')} to learn."
    if any(each.fewest_feats for each in skill.benchmarks):
        yield "Figures in brackets come before that."


def _others(campaign: Campaign, skills: list[Investment]) -> h.Node:
    """Name the skills that no feat adds a die to."""
    with_feats = {each.skill.id for each in skills}
    names = [
        named(each.name)
        for each in campaign.skills
        if each.id not in with_feats and not each.parent
    ]
    return names and hint(f"No feats or Tricks: {', '.join(names)}.")


def _measured(
    measure: Statistic, skill: Investment, benchmark: Benchmark, step: FeatCount
) -> Fraction:
    return measure(benchmark.trick.dc, step.pool, skill.sides)


def _most_feats(skill: Investment, step: FeatCount) -> int:
    """Return the most feats that a step stands for. The last takes in all past the pool's cap."""
    return skill.offered if step == skill.top else step.feats


def _feats_label(skill: Investment, step: FeatCount) -> str:
    return f"{step.feats}+" if _most_feats(skill, step) > step.feats else str(step.feats)


def _trick_label(benchmark: Benchmark) -> str:
    return f"{named(benchmark.trick.name)}, DC {benchmark.trick.dc}"


def _dice(pool: int) -> str:
    return counted(pool, "die", "dice")
