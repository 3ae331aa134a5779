"""A campaign's sample encounters on `#/combat`, each one tap from starting."""

from dataclasses import dataclass, replace

import htpy as h

from tankards.app.app import App, new_id
from tankards.app.handlers import campaigns
from tankards.app.handlers.characters import characters_of
from tankards.app.handlers.navigation import lead_to
from tankards.app.history import Change
from tankards.app.route import to
from tankards.app.taps import call
from tankards.features.combat import encounters
from tankards.model.authoring import paths
from tankards.model.basics.names import free_name
from tankards.model.character.state import Character
from tankards.model.content.campaign import STARTERS, Campaign
from tankards.model.content.profile import named
from tankards.model.content.sample_encounters import SampleEncounter
from tankards.model.encounter.from_sample import prepared
from tankards.ui.widgets.buttons import choice, switch
from tankards.ui.widgets.layout import card, hint, row
from tankards.ui.widgets.steppers import sets
from tankards.ui.wording.sample_encounters import foes_text, party_text


def samples_card(app: App, campaign: Campaign) -> h.Node:
    """Draw the samples that have foes, and who would fight them.

    A table's own samples would spoil its game, so only the GM is shown them.
    """
    if not (app.store.preferences.gm or campaign.id in STARTERS):
        return None
    samples = [_sample(campaign, each) for each in campaign.encounters if each.foes]
    title = "Sample encounters" if app.chosen_campaign else f"Sample encounters: {campaign.name}"
    return samples and card(title, samples, _party(app, campaign))


def _sample(campaign: Campaign, sample: SampleEncounter) -> h.Node:
    who = " · ".join(filter(None, (foes_text(campaign, sample), party_text(campaign, sample))))
    detail = h.span[sample.about and [sample.about, " ", h.br], h.i[who]]
    tap = call(prepare, campaign.id, sample.id)
    return choice(named(sample.name), detail, tap)


def _party(app: App, campaign: Campaign) -> h.Node:
    has_ready = any(each.party for each in campaign.encounters)
    if not characters_of(app, campaign):
        return has_ready and hint("The campaign's ready characters make up the party.")
    own, form = own_party(app, campaign), app.draft(ReadyParty)
    names = ", ".join(named(each.profile.name) for each in own)
    who = f"The party is {names}." if own else "They take the place of your own."
    if not has_ready:
        return hint(who)
    control = switch("Use ready characters", not own, lambda on: sets(form.chosen(campaign.id, on)))
    return row("Use ready characters", control, who)


@dataclass(frozen=True)
class ReadyParty:
    """The ids of the campaigns whose samples take ready characters, though the device has some."""

    campaigns: frozenset[str] = frozenset()

    def chosen(self, campaign_id: str, ready: bool) -> "ReadyParty":
        others = self.campaigns - {campaign_id}
        return ReadyParty(others | {campaign_id} if ready else others)


def own_party(app: App, campaign: Campaign) -> list[Character]:
    """The saved characters who would play a sample. With none, its ready characters do."""
    ready = campaign.id in app.draft(ReadyParty).campaigns
    return [] if ready else characters_of(app, campaign)


def prepare(app: App, campaign_id: str, sample_id: str) -> None:
    """Prepare a sample and open it. If it was prepared before and is untouched, open that one."""
    app.store.refresh()
    campaign = campaigns.required(app, campaign_id)
    sample = paths.read(campaign, paths.ENCOUNTERS.item(sample_id))
    new = prepared(campaign, sample, new_id(), own_party(app, campaign))
    saved = list(app.store.encounters.all())
    encounter = next((it for it in saved if replace(it, id=new.id, name=new.name) == new), None)
    if encounter is None:
        encounter = replace(new, name=free_name(new.name, encounters.names_in_use(app)))
        change = Change(app.store.encounters, encounter.id, None, encounter)
        app.commit(f"Prepare {encounter.name}", change)
    lead_to(app, to("combat", encounter.id))
