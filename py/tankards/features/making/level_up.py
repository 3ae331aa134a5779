"""`#/characters/ID/level`: what the next level brings, and then the steps that choose it."""

from dataclasses import replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import characters, making
from tankards.app.handlers.profiles import OnCharacter
from tankards.app.route import to
from tankards.app.taps import call
from tankards.features.characters.editing.budget_remarks import amount_text
from tankards.features.making.frame import FEATS, SKILLS, Wizard, step_screen
from tankards.model.character.commands import TakeLevel
from tankards.model.character.levels import at_next_level, highest_rank, why_not_level
from tankards.model.character.state import Character
from tankards.model.character.tallies import Counted, left_of
from tankards.model.content.budget import Budget
from tankards.model.content.sheet import Sheet
from tankards.model.making.options import open_feats
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import button, link
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, empty, heading, pair


def screen(app: App, character: Character) -> Screen:
    sheet = characters.sheet_of(app, character)
    budget, level = sheet.campaign.budget, sheet.profile.level
    if budget and character.levelling:
        wizard = Wizard(
            f"{sheet.name}, level {level}",
            OnCharacter(character.id),
            to("characters", character.id, "level"),
            [SKILLS, FEATS] if sheet.campaign.feats else [SKILLS],
            call(making.finish_level, character.id),
        )
        return step_screen(app, wizard, sheet, budget, None)
    title, reason = "Level up", why_not_level(sheet, level + 1)
    back = link([icon("chevron-left"), "Back"], to("characters", character.id))
    if reason or budget is None:
        return Screen(title, [heading(title, sheet.name), empty("sparkles", reason)], pair(back))
    brings = card(f"Level {level + 1} brings", h.ul[[h.li[it] for it in _gains(sheet, budget)]])
    take = call(characters.command, character.id, TakeLevel(level + 1))
    bar = pair(back, button(f"Take level {level + 1}", take, "main"))
    return Screen(title, [heading(title, sheet.name), brings], bar)


def _gains(sheet: Sheet, budget: Budget) -> list[str]:
    after = replace(sheet, profile=at_next_level(sheet))
    old, new = sheet.profile, after.profile
    gains = [f"Full Health {old.health} → {new.health}"] * (old.health != new.health)
    for kind in (Counted.RANKS, Counted.FEATS):
        if more := left_of(after, kind) - left_of(sheet, kind):
            gains.append(f"{amount_text(kind, more)} to choose")
    if (most := highest_rank(budget, new.level)) > highest_rank(budget, old.level):
        gains.append(f"Skills can now reach {most}")
    if opened := [each.name for each in open_feats(after) if each.needs.level == new.level]:
        gains.append(f"Feats that open at this level: {', '.join(opened)}")
    return gains or ["Nothing but the level itself"]
