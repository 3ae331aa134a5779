"""The party's table: the Health, conditions and defences of a campaign's characters."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import assert_never

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, fighters
from tankards.app.handlers.characters import characters_of
from tankards.app.handlers.fighters import InPlay, Standing
from tankards.app.route import to
from tankards.app.taps import call
from tankards.features.combat.fight import TrackerHandle
from tankards.features.giving import giving
from tankards.mechanics.feats import Skill
from tankards.model.character.tallies import tallies
from tankards.model.content.campaign import Campaign
from tankards.model.content.games import Game
from tankards.model.content.profile import DEFENSE, NOTICING, PERILS
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.state import Combatant
from tankards.model.rolls.results import PartyChecked
from tankards.ui.turn import conditions, health
from tankards.ui.turn.handle import CombatantHandle, SheetHandle
from tankards.ui.turn.skill_buttons import roll_bonus
from tankards.ui.view_cache import cached_by_identity
from tankards.ui.widgets.buttons import button, choice, icon_button, import_link
from tankards.ui.widgets.emblems import health_bar, profile_emblem
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, chip, hint
from tankards.ui.wording.words import counted, health_text, signed


@dataclass(frozen=True)
class _Defences:
    """What a game shows in the table: which skills, each member's number in one, and a legend."""

    includes: Callable[[Skill], bool]
    number: Callable[[Standing, Sheet, str], str]
    legend: str


def _defences(game: Game) -> _Defences:
    match game:
        case Game.AVATAR:
            return _Defences(
                lambda skill: skill.defence,
                lambda _, sheet, skill: str(sheet.passive(skill).total),
                "Passive defences, with conditions counted.",
            )
        case Game.TANKARDS:
            return _Defences(
                lambda skill: skill.defence or skill.id == DEFENSE or skill.group == PERILS,
                _added_to_dice,
                "What each adds to the two dice, with conditions and movement counted.",
            )
        case _:
            assert_never(game)


def party_card(app: App, campaign: Campaign) -> h.Node:
    members = fighters.party(app, campaign)
    if not members:
        about = "Nobody yet. Characters come when players join the table, or send you their links."
        return card("The party", hint(about), _other_parties(app, campaign), import_link())
    legend = hint(_defences(campaign.game).legend)
    return card("The party", _table(app, campaign, members), legend, giving.level_button(campaign))


def _table(app: App, campaign: Campaign, members: list[InPlay]) -> h.Node:
    skills = _columns(campaign)
    results = (each.result for each in app.view.shown)
    latest = next((each for each in results if isinstance(each, PartyChecked)), None)
    head = [h.th(scope="col")[name] for name in ("Armor", *(each.name for each in skills))]
    return h.div(class_="table", role="region", aria_label="Characters", tabindex="0")[
        h.table(class_="party")[
            h.thead[h.tr[head]], [_member(app, campaign, each, latest) for each in members]
        ]
    ]


def _columns(campaign: Campaign) -> list[Skill]:
    """List the game's usual defences, then the skill for noticing things."""
    usual = filter(_defences(campaign.game).includes, campaign.skills)
    noticing = (each for each in campaign.skills if each.id in NOTICING)
    return list({each.id: each for each in (*usual, *noticing)}.values())


def _member(app: App, campaign: Campaign, member: InPlay, latest: PartyChecked | None) -> h.Node:
    who, fight_id = member.fighter, member.fight.id if member.fight else ""
    saved = app.store.characters.get(who.identity)
    is_here = who.identity not in app.live.away if app.live.is_seated(who.identity) else None
    level_waits = bool(saved and saved.levels_waiting)
    return _rows(campaign, who, member.sheet, fight_id, is_here, level_waits, latest)


@cached_by_identity
def _rows(
    campaign: Campaign,
    who: Standing,
    sheet: Sheet,
    fight_id: str,
    is_here: bool | None,
    level_waits: bool,
    latest: PartyChecked | None,
) -> h.Node:
    """Draw a member's two rows. `is_here` is None unless its player has a seat at a live table."""
    handle, skills = _handle(who, fight_id), _columns(campaign)
    shown, number = health_text(who), _defences(sheet.campaign.game).number
    grid = button(
        [icon("heart"), " ", shown, health_bar(who.health, who.profile.health)],
        health.opener(handle),
        f"health {'down' * (who.health <= 0)}",
        label=f"Health of {who.name}, {shown}: damage or heal",
    )
    defeated = isinstance(who, Combatant) and who.defeated and chip("Defeated")
    name = h.a(href=str(to("characters", who.identity)))[who.name]
    marks = [
        is_here is not None and _presence(is_here),
        _verdict(who.identity, latest),
        defeated,
        level_waits and chip("Level waiting"),
        any(each.left < 0 for each in tallies(sheet)) and chip("Over the budget"),
        conditions.condition_chips(who.vitals.conditions),
    ]
    title = h.div(class_="member")[
        profile_emblem(who.profile),
        h.span(class_="words")[name, " ", marks],
        icon_button("tag", f"Conditions of {who.name}", conditions.open_panel(handle)),
        grid,
    ]
    return h.tbody[
        h.tr[h.th(scope="rowgroup", colspan=len(skills) + 1)[title]],
        h.tr[h.td[str(who.armor)], [h.td[number(who, sheet, each.id)] for each in skills]],
    ]


def _presence(is_here: bool) -> h.Node:
    if is_here:
        return chip(icon("radio"), "here", css_class="faint")
    return chip(icon("moon"), "away", css_class="faint")


def _handle(who: Standing, fight_id: str) -> CombatantHandle:
    """Return a member's handle. In a fight it is the tracker's, so a hit has its full effects."""
    if fight_id and isinstance(who, Combatant) and not who.hidden:
        return TrackerHandle(fight_id, who.id)
    return SheetHandle(who.identity)


def _added_to_dice(who: Standing, sheet: Sheet, skill: str) -> str:
    return signed(roll_bonus(sheet, who.turn, skill))


def _verdict(identity: str, latest: PartyChecked | None) -> h.Node:
    if latest is None:
        return None
    return [
        chip(icon("x"), "Beaten", css_class="beaten")
        if latest.beats(each)
        else chip(icon("check"), "Not beaten", css_class="not-beaten")
        for each in latest.defenders
        if each.id == identity
    ]


def _other_parties(app: App, active: Campaign) -> h.Node:
    others = [
        choice(each.name, counted(len(found), "character"), call(campaigns.activate, each.id))
        for each in campaigns.every(app)
        if each.id != active.id and (found := characters_of(app, each))
    ]
    return others and [h.h3["In other campaigns"], others]
