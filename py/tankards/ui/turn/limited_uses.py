"""S5 on screen: what is left of something's uses, and giving a spent one back."""

import htpy as h

from tankards.mechanics.limited_uses import Limited, UseCount, counts_of, times_text
from tankards.model.content.sheet import Sheet
from tankards.model.turn.vitals_commands import ReturnUse
from tankards.ui.turn.handle import CombatantHandle
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.layout import row
from tankards.ui.wording.words import sentence


def uses_text(sheet: Sheet, limited: Limited | None) -> str:
    """Word a limit with what is spent of it, as in "Twice in a fight: 1 left"."""
    if limited is None:
        return ""
    limit, counts = sentence(limited.how_often), counts_of(sheet.use_counts, limited)
    if limited.uses.each_target:
        spent = (each for each in counts if each.target and each.times >= limited.uses.times)
        names = ", ".join(each.target_name or "someone" for each in spent)
        return f"{limit}: used up on {names}" if names else limit
    times = sum(each.times for each in counts if not each.target)
    return f"{limit}: {max(0, limited.uses.times - times)} left" if times else limit


def uses_line(sheet: Sheet, limited: Limited | None) -> h.Node:
    """Draw `uses_text` as a line of a button's small print."""
    return h.span(class_="line")[f" {uses_text(sheet, limited)}"] if limited else None


def spent_uses(handle: CombatantHandle, sheet: Sheet) -> list[h.Node]:
    """Draw a row for each count of uses, with the button by which the GM allows one more."""

    def line(count: UseCount, limited: Limited) -> h.Node:
        name = sheet.name_of_use(count)
        allow = handle.change(ReturnUse(count))
        detail = f"Used {times_text(count.times)}. It works {limited.how_often}."
        return row(
            name, button("Allow again", allow, "fixed", label=f"Allow again: {name}"), detail
        )

    return [line(it, limited) for it in sheet.use_counts if (limited := sheet.limited_behind(it))]
