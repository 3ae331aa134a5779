"""An encounter that a page links to, at a glance, with the way into it."""

from collections import Counter

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.app.handlers.controls import then_close
from tankards.app.handlers.navigation import lead_to
from tankards.app.handlers.page_in_play import require_privacy
from tankards.app.route import to
from tankards.app.taps import Tap, call
from tankards.features.combat import combatants, samples
from tankards.mechanics.errors import IllegalMove
from tankards.model.basics.names import number_among
from tankards.model.content.profile import named
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import hint
from tankards.ui.wording.sample_encounters import foes_text

_OPEN, _WITH_PARTY = "Open the encounter", "Open it with the party"


def dialog(app: App, campaign_id: str, encounter_id: str) -> Dialog:
    """Describe a saved encounter, one in the archive, or one of the campaign's samples."""
    require_privacy(app)
    go = call(lead_to, to("combat", encounter_id))
    if saved := app.store.encounters.get(encounter_id):
        state = "It is over." if saved.over else "It is under way." if saved.started else ""
        foes = Counter(each.name for each in saved.combatants if each.foe)
        listed = ", ".join(f"{count} × " * (count > 1) + name for name, count in foes.items())
        if not state and (party := combatants.absent_party(app, saved.id)):
            about = f"The party is {', '.join(each.name for each in party)}."
            with_party = call(_open_with_party, saved.id)
            return _described(saved.name, about, listed, saved.notes, with_party, _WITH_PARTY)
        return _described(saved.name, state, listed, saved.notes, go)
    if stub := app.store.finished.stubs.get(encounter_id):
        return _described(stub.name, "It is over.", "", "", go)
    campaign = campaigns.required(app, campaign_id)
    for sample in campaign.encounters:
        if sample.id == encounter_id:
            if prepared := _prepared_from(app, campaign.id, sample.name):
                return dialog(app, campaign_id, prepared)
            prepare = call(samples.prepare, campaign.id, sample.id)
            foes_line = foes_text(campaign, sample)
            return _described(sample.name, sample.about, foes_line, sample.notes, prepare)
    raise IllegalMove("That encounter is no longer on this device.")


def _open_with_party(app: App, encounter_id: str) -> None:
    combatants.add_party(app, encounter_id)
    lead_to(app, to("combat", encounter_id))


def _prepared_from(app: App, campaign_id: str, name: str) -> str:
    """Return the id of a sample's encounter that is not over yet. It got the sample's name."""
    waiting = (each for each in app.store.encounters.all() if not each.over)
    own = (each for each in waiting if each.campaign == campaign_id)
    return next((each.id for each in own if number_among(each.name, name)), "")


def _described(name: str, about: str, foes: str, notes: str, go: Tap, label: str = _OPEN) -> Dialog:
    return Dialog(
        named(name),
        [
            about and hint(about),
            foes and h.p[h.b["Foes: "], foes],
            notes.strip() and h.p(class_="written")[notes],
            button([icon("swords"), label], call(then_close, go), "main"),
        ],
    )
