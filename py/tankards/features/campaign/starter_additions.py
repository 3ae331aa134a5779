"""The card that offers a GM the starter's entries which their copy of it lacks."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaign_edits, campaigns
from tankards.app.taps import call
from tankards.features.campaign.entry_kinds import names_of
from tankards.mechanics.errors import IllegalMove
from tankards.model.authoring.starter_additions import additions, limits_lacking, with_additions
from tankards.model.basics.memo import memo
from tankards.model.content.campaign import Campaign
from tankards.model.validation.wording import first_problem
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, fold, hint
from tankards.ui.wording.words import counted

_additions = memo(additions)
_limits_lacking = memo(limits_lacking)


def additions_card(app: App, copy: Campaign) -> h.Node:
    starter = app.hosted.get(copy.based_on)
    if starter is None or starter.game is not copy.game:
        return None
    new, limits = _additions(copy, starter), _limits_lacking(copy, starter)
    if not (new or limits):
        return None

    def details() -> h.Node:
        lines = (
            h.li[h.b[f"{names_of(kind).title}: "], ", ".join(each.name for each in entries)]
            for kind, entries in new.items()
        )
        limited = "; ".join(f"{each.name}, {each.how_often}" for each in limits)
        return [
            hint("They are newer than your copy, or you removed them. Nothing else changes."),
            button([icon("plus"), "Add them all"], call(add_all, copy.id)),
            h.ul(class_="told")[lines, limited and h.li[h.b["Limited uses: "], limited]],
        ]

    counts = [counted(len(entries), names_of(kind).one) for kind, entries in new.items()]
    counts += [counted(len(limits), "limit on uses", "limits on uses")] * bool(limits)
    return card(
        "More in the starter",
        h.p[f"{starter.name} has what this copy lacks: {', '.join(counts)}."],
        fold("starter-additions", "See them", app.view.folds, details),
    )


def add_all(app: App, campaign_id: str) -> None:
    campaign = campaigns.required(app, campaign_id)
    after = with_additions(campaign, campaigns.required(app, campaign.based_on))
    if after == campaign:
        return
    if problem := first_problem(after, campaign):
        raise IllegalMove(f"They do not fit {campaign.name}: {problem}")
    campaign_edits.save(app, after, "Add from the starter")
    app.say(f"Added to {campaign.name}.", undo=True)
