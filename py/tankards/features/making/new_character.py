"""`#/characters/new/CAMPAIGN`: the guided steps, and under it `/edit` and `/monster`."""

from tankards.app.app import App
from tankards.app.handlers import campaigns, making, profiles
from tankards.app.handlers.profiles import InDraft
from tankards.app.route import to
from tankards.app.taps import call
from tankards.features.characters import roster
from tankards.features.characters.editing import editor
from tankards.features.characters.table_note import table_note
from tankards.features.making.frame import FEATS, FOCUSES, SKILLS, WEAPONS, WHO, Wizard, step_screen
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import pair, warning


def screen(app: App, campaign_id: str) -> Screen:
    route = app.view.route
    campaign = campaigns.find(app, campaign_id)
    if campaign is None:
        return roster.screen(app, warning("That campaign is not on this device."))
    location = InDraft(campaign.id, route.part(3) == "monster" and campaign.game.has.monsters)
    sheet, start = profiles.sheet_at(app, location), roster.new_address(location)
    again = app.store.drafts.get(location.id) is not None and button(
        [icon("trash"), "Start again"], call(making.start_again, location, start), "danger"
    )
    if campaign.budget is None or location.short or route.part(3) == "edit":
        done = button([icon("check"), "Done"], call(making.finish, location, route), "main wide")
        title = "New monster" if location.short else "New character"
        return editor.form(app, location, sheet, title, done, again)
    feats = [FEATS] if campaign.has_tricks and campaign.feats else []
    focuses = [FOCUSES] if campaign.game.has.focuses else []
    finish = call(making.finish, location, start)
    wizard = Wizard(
        "New character", location, start, [WHO, SKILLS, *feats, *focuses, WEAPONS], finish
    )
    skip = call(making.go_to, to(*start.path, "edit"))
    footer = [
        table_note("note", campaign, app.view.folds),
        pair(button([icon("pencil"), "Skip to the free editor"], skip), again),
    ]
    return step_screen(app, wizard, sheet, campaign.budget, footer)
