"""A campaign's foe, to be read: its numbers, notes and Tricks. Looking saves nothing."""

from typing import assert_never

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters, profiles
from tankards.model.content.games import Game
from tankards.model.content.profile import Attack, named
from tankards.model.content.sheet import Sheet
from tankards.ui.screen import Dialog
from tankards.ui.tricks import cards
from tankards.ui.widgets.layout import hint
from tankards.ui.widgets.origin import origin_mark
from tankards.ui.widgets.terms import marked
from tankards.ui.wording.conditions import effects_text, ending_text
from tankards.ui.wording.words import counted, signed


def foe_dialog(app: App, campaign_id: str, profile_id: str, actions: h.Node) -> Dialog:
    """Describe a foe, with `actions` below its numbers."""
    campaign = campaigns.required(app, campaign_id)
    sheet = profiles.ready_sheet(campaign, characters.ready_profile(campaign, profile_id, foe=True))
    profile = sheet.profile
    tricks = [
        [
            h.h3[
                each.name,
                marked(f", DC {each.dc}, {counted(sheet.pool(each.skill), 'die', 'dice')}"),
            ],
            cards.description(each, sheet),
        ]
        for each in sheet.tricks
    ]
    return Dialog(
        [sheet.name, origin_mark(profile.origin)],
        [
            profile.concept and hint(profile.concept),
            [h.p[h.b[f"{name}: "], text] for name, text in _numbers(sheet).items() if text],
            [h.p(class_="written")[text] for text in (profile.gear, profile.notes) if text.strip()],
            actions,
            tricks,
        ],
    )


def _numbers(sheet: Sheet) -> dict[str, str]:
    profile = sheet.profile
    abilities = (
        f"{named(each.name)} {signed(each.value)}{', weighted' * each.weighted}"
        + (f", {each.limited.how_often}" if each.limited else "")
        + _gives(sheet, each.condition)
        for each in profile.abilities
    )
    return {
        "Health": f"{profile.health}, Armor {profile.armor}",
        **_numbers_of_game(sheet),
        "Attacks": "; ".join(_attack(sheet, each) for each in profile.attacks),
        "Special abilities": "; ".join(abilities),
        "Feats": ", ".join(each.name for each in sheet.feats),
    }


def _numbers_of_game(sheet: Sheet) -> dict[str, str]:
    profile = sheet.profile
    ranked = (each for each in sheet.skills.values() if profile.short or each.id in profile.ranks)
    ranks = ", ".join(f"{each.name} {signed(sheet.rank(each.id))}" for each in ranked)
    match sheet.campaign.game:
        case Game.AVATAR:
            passives = (f"{each.name} {sheet.passive(each.id).total}" for each in sheet.defences)
            return {
                "Passive defences": ", ".join(passives),
                "Initiative": signed(profile.initiative),
                "Skills": ranks,
            }
        case Game.TANKARDS:
            return {"Values": ranks}
        case _:
            assert_never(sheet.campaign.game)


def _attack(sheet: Sheet, attack: Attack) -> str:
    damage = attack.damage.strip() and f", {attack.damage.strip()} damage"
    bonus = signed(sheet.weapon_bonus(attack))
    return f"{named(attack.name)} {bonus}{damage}{_gives(sheet, attack.condition)}"


def _gives(sheet: Sheet, condition_id: str) -> str:
    condition = sheet.find_condition(condition_id)
    if condition is None:
        return ""
    ends = ending_text(condition.ends, game=sheet.campaign.game)
    facts = (effects_text(condition, sheet.skill_name), ends)
    return f", gives {condition.name} ({', '.join(filter(None, facts))})"
