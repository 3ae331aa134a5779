"""K1: the feats on a sheet, and the picker for taking them, grouped by chain."""

from collections.abc import Container, Iterable

import htpy as h

from tankards.features.characters.editing.binding import SheetBinding
from tankards.mechanics.feats import Feat, Needs, pool_size
from tankards.mechanics.tricks import Trick
from tankards.model.character.edits import SetListed
from tankards.model.content.sheet import Sheet
from tankards.ui.tricks.cards import base_text
from tankards.ui.widgets.buttons import choice, toggle
from tankards.ui.widgets.emblems import element_class, element_sign
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import fold, stack
from tankards.ui.widgets.origin import origin_mark
from tankards.ui.widgets.terms import trick_words
from tankards.ui.wording.words import counted, needs_text


def taken_chains(sheet: Sheet) -> h.Node:
    """Draw a sheet's feats, a line for each chain. Their texts show only in print."""
    return [
        [
            h.p(class_="signed")[
                element_sign(sheet.element(feats[0].skill)),
                h.span[h.b[name], ": ", " → ".join(feat.name for feat in feats)],
            ],
            [h.p(class_="print-only")[f"{it.name}: {it.text}"] for it in feats if it.text],
        ]
        for name, feats in chains(sheet.feats, sheet).items()
    ]


def feat_picker(
    binding: SheetBinding, sheet: Sheet, folds: frozenset[str], first: Container[str] = ()
) -> h.Node:
    """Draw every feat to take or drop, in a fold for each skill. Those of `first` start open."""
    by_skill: dict[str, list[Feat]] = {}
    for feat in {each.id: each for each in (*sheet.campaign.feats, *sheet.feats)}.values():
        by_skill.setdefault(feat.skill, []).append(feat)

    def skill_fold(skill: str, feats: list[Feat]) -> h.Node:
        had = sheet.profile.feats
        taken = sum(feat.id in had for feat in feats)
        pool = counted(sheet.pool(skill), "die", "dice")
        free = sum(it.id not in had and sheet.missing_for(it) == Needs() for it in feats)
        facts = f" {taken} of {len(feats)} feats · {pool} · {free or 'none'} to choose from"
        return fold(
            f"{'first' if skill in first else 'feats'}-{skill}",
            [
                element_sign(sheet.element(skill)),
                sheet.skill_name(skill),
                h.small(class_="line")[facts],
            ],
            folds,
            lambda: _chains(binding, sheet, feats),
            starts_open=skill in first,
        )

    in_order = sorted(by_skill, key=lambda skill: skill not in first)
    return [skill_fold(skill, by_skill[skill]) for skill in in_order]


def chains(feats: Iterable[Feat], sheet: Sheet) -> dict[str, list[Feat]]:
    """Group feats by chain, each chain in the campaign's order."""
    order = _in_order(sheet)
    found: dict[str, list[Feat]] = {}
    for feat in sorted(feats, key=lambda each: order[each.id]):
        found.setdefault(feat.chain or sheet.skill_name(feat.skill), []).append(feat)
    return found


def _in_order(sheet: Sheet) -> dict[str, int]:
    """Number the feats. One that the campaign has lost stands right after those that it needs."""
    ids = list(sheet.campaign.feats_by_id)
    lost = [each for each in sheet.feats if each.id not in sheet.campaign.feats_by_id]
    while lost:
        waiting = {each.id for each in lost}
        feat = next((it for it in lost if waiting.isdisjoint(it.needs.feats)), lost[0])
        after = max((ids.index(it) for it in feat.needs.feats if it in ids), default=-1)
        ids.insert(after + 1, feat.id)
        lost.remove(feat)
    return {feat_id: place for place, feat_id in enumerate(ids)}


def _chains(binding: SheetBinding, sheet: Sheet, feats: list[Feat]) -> h.Node:
    return h.div(class_="stack chains")[
        [
            stack(h.h3[name], h.ol(class_="chain")[[_link(binding, sheet, feat) for feat in chain]])
            for name, chain in chains(feats, sheet).items()
        ]
    ]


def _link(binding: SheetBinding, sheet: Sheet, feat: Feat) -> h.Node:
    taken, missing = feat.id in sheet.profile.feats, sheet.missing_for(feat)
    overruled, lacking = feat.id in sheet.profile.overruled, missing != Needs()
    tricks = list(filter(None, map(sheet.find_trick, feat.grants)))
    lacks = [icon("triangle-alert"), f"Missing: {needs_text(missing, sheet)}"]
    detail: h.Node = [
        h.span(class_="line")[feat.text],
        [_trick(each, sheet) for each in tricks],
        h.span(class_="line pool-change")[f" {_pool_text(sheet, feat)} "],
        lacking and h.span(class_="line" if overruled or not taken else "line problem")[lacks],
    ]
    title = [taken and icon("check"), feat.name, origin_mark(feat.origin)]
    state = "taken" if taken else lacking and "locked"
    return h.li(class_=[element_class(sheet.element(feat.skill)), state])[
        choice(title, detail, binding.tap(SetListed("feats", feat.id, not taken)), pressed=taken),
        [trick_words(each, sheet).asking_about(base_text(each, sheet)) for each in tricks],
        taken
        and lacking
        and toggle(
            "The GM allows it",
            overruled,
            lambda on: binding.tap(SetListed("overruled", feat.id, on)),
        ),
    ]


def _trick(trick: Trick, sheet: Sheet) -> h.Node:
    does = base_text(trick, sheet) or trick.text.rstrip(".")
    name = h.b[f" {trick.name}"]
    return h.span(class_="line granted")[name, f" (DC {trick.dc})", does and f": {does}", "."]


def _pool_text(sheet: Sheet, feat: Feat) -> str:
    """K2: write the pool without the feat and with it."""
    others = [each for each in sheet.feats if each.id != feat.id]
    before, after = (
        pool_size(feat.skill, feats, sheet.skills, sheet.settings)
        for feats in (others, [*others, feat])
    )
    name, dice = sheet.skill_name(feat.skill), counted(after, "die", "dice")
    if before == after:
        return f"{name} pool: stays at {dice}, the most."
    return f"{name} pool: {before} → {dice}."
