"""S4: the campaign's weapons and armor, to be picked for a sheet in one tap each."""

import htpy as h

from tankards.features.characters.editing.binding import SheetBinding
from tankards.model.character.edits import PutAttack, RemoveItem, SetNumber
from tankards.model.content.budget import Weapon
from tankards.model.content.profile import named
from tankards.model.content.sheet import Sheet
from tankards.model.rolls.rolling import attack_focus
from tankards.ui.widgets.buttons import choice
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import warning


def weapons(binding: SheetBinding, sheet: Sheet) -> h.Node:
    """Draw the weapons. One that is picked becomes an attack, which can then be changed."""
    held = {each.id for each in sheet.profile.attacks}

    def weapon(each: Weapon) -> h.Node:
        taken = each.id in held
        edit = RemoveItem("attacks", each.id) if taken else PutAttack(each.attack)
        detail = " · ".join(
            filter(None, (each.skill and sheet.skill_name(each.skill), each.damage))
        )
        title = [taken and icon("check"), named(each.name)]
        return choice(title, detail, binding.tap(edit), pressed=taken)

    listed = () if sheet.profile.short else sheet.campaign.weapons
    return bool(listed) and h.div(class_="values")[[weapon(each) for each in listed]]


def armor(binding: SheetBinding, sheet: Sheet) -> h.Node:
    """Draw the armor. A sheet keeps only the number, so kinds of one value share a button."""
    names = {0: ["No armor"]}
    for each in sheet.campaign.armor:
        names.setdefault(each.value, []).append(named(each.name))
    worn = sheet.profile.armor
    buttons = [
        choice(
            [value == worn and icon("check"), " or ".join(alike)],
            f"Armor {value}",
            binding.tap(SetNumber("armor", value)),
            pressed=value == worn,
        )
        for value, alike in names.items()
    ]
    return bool(sheet.campaign.armor) and h.div(class_="values")[buttons]


def idle_focuses(sheet: Sheet) -> h.Node:
    """T7: warn of each Focus in a weapon skill that none of the sheet's weapons would get."""
    attacks = sheet.profile.attacks
    weapon_skills = {it.skill for it in attacks} | {it.skill for it in sheet.campaign.weapons}
    fitted = {each.skill for each in attacks if attack_focus(sheet, each)}
    return [
        warning(
            f"The {sheet.skill_name(skill)} Focus, {focus.strip()}, fits none of the weapons. "
            "An attack gets it only if its name has the Focus in it."
        )
        for skill, focus in sheet.profile.focuses.items()
        if attacks and focus.strip() and skill in weapon_skills - fitted
    ]
