"""The list of this device's characters, and the ways to get another."""

from collections.abc import Callable
from functools import lru_cache

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters
from tankards.app.handlers.other_campaigns import is_other_campaign
from tankards.app.handlers.profiles import InDraft, ready_sheet
from tankards.app.route import Route, to
from tankards.app.taps import Tap, call
from tankards.features.backups.reminders import erasure_warning, reminders
from tankards.features.campaign.status import gm_switch
from tankards.features.characters.sheet.change_notices import change_mark
from tankards.model.character.state import Character
from tankards.model.content.campaign import STARTERS, Campaign
from tankards.model.content.profile import Profile, named
from tankards.model.content.sheet import Sheet
from tankards.ui.screen import Dialog, Screen
from tankards.ui.view_cache import cached_by_identity
from tankards.ui.widgets.buttons import button, choice, choice_link, opens
from tankards.ui.widgets.emblems import element_class, game_class, profile_emblem
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, chip, fold, heading, hint
from tankards.ui.widgets.origin import origin_mark
from tankards.ui.wording.words import date, health_text


def screen(app: App, note: h.Node = None) -> Screen:
    """Draw the characters of the campaign that is played, or of each if none is picked yet."""
    own, chosen, every = characters.own(app), app.chosen_campaign, campaigns.every(app)
    edited = {each.based_on for each in every if each.based_on in STARTERS}
    played = [chosen] if chosen and chosen.id else every
    others = [it for it in every if is_other_campaign(app, it.id) and it.id not in edited]
    elsewhere = [it for it in own if is_other_campaign(app, it.campaign)]
    here = [it for it in own if not is_other_campaign(app, it.campaign)]

    def listed(yours: list[Character], offering: list[Campaign]) -> h.Node:
        width = "half" if len(offering) > 1 else "plain"
        return [
            bool(yours)
            and card("Yours", h.div(class_="menu-group")[[own_link(app, each) for each in yours]]),
            [
                card(
                    each.name, ways_to_join(app, each), css_class=f"{width} {game_class(each.game)}"
                )
                for each in offering
            ],
        ]

    body: h.Node = [
        heading("Characters", None if here else "Pick a ready character, or make one."),
        note,
        erasure_warning(app),
        listed(here, played),
        bool(elsewhere or others)
        and fold(
            "other-campaigns",
            ["Other campaigns ", bool(elsewhere) and h.small[f"{len(elsewhere)} of yours"]],
            app.view.folds,
            lambda: listed(elsewhere, others),
        ),
        reminders(app),
        card(None, gm_switch(app)),
    ]
    return Screen("Characters", body)


def own_link(app: App, character: Character) -> h.Node:
    has_campaign = campaigns.find(app, character.campaign) is not None
    is_of_chosen = has_campaign and not is_other_campaign(app, character.campaign)
    return _own(character, characters.sheet_of(app, character), has_campaign, is_of_chosen)


@cached_by_identity
def _own(character: Character, sheet: Sheet, has_campaign: bool, is_of_chosen: bool) -> h.Node:
    facts = [sheet.campaign.name] * (not is_of_chosen) + [f"{health_text(character)} Health"]
    facts += [f"copy of {date(character.sent_at)}"] if character.is_copy else []
    changed = change_mark(character, sheet, has_campaign)
    title = [named(character.profile.name), changed]
    picture = profile_emblem(character.profile, character.is_foe_or_monster)
    return choice_link(title, " · ".join(facts), to("characters", character.id), picture)


def new_address(draft: InDraft) -> Route:
    """Return the address of the screen that edits a draft."""
    return to("characters", "new", draft.campaign, *["monster"] * draft.short)


def _as_it_is(tap: Tap) -> Tap:
    return tap


def ways_to_join(app: App, campaign: Campaign, through: Callable[[Tap], Tap] = _as_it_is) -> h.Node:
    """Draw a campaign's ready characters, and the ways to make one. `through` wraps their taps."""
    taken, draft = characters.taken(app, campaign.id), app.store.drafts.get(InDraft(campaign.id).id)
    yours = tuple(each.id for each in campaign.characters if each.id in taken)
    gm, folds = app.store.preferences.gm, app.view.folds
    return _ways_to_join(campaign, _same(yours), draft, folds, gm, through)


@lru_cache
def _same(ids: tuple[str, ...]) -> tuple[str, ...]:
    """Return the same object for equal tuples, since the view is cached by identity."""
    return ids


@cached_by_identity
def _ways_to_join(
    campaign: Campaign,
    yours: tuple[str, ...],
    draft: Profile | None,
    folds: frozenset[str],
    gm: bool,
    through: Callable[[Tap], Tap],
) -> h.Node:
    def ready(profile: Profile, tap: Tap, mark: h.Node = None) -> h.Node:
        about = " · ".join(filter(None, (profile.archetype, profile.concept)))
        title = [named(profile.name), origin_mark(profile.origin), mark]
        element = ready_sheet(campaign, profile).main_element
        picture = profile_emblem(profile, profile in campaign.foes)
        return choice(title, about, tap, picture=picture, css_class=element_class(element))

    def foes() -> h.Node:
        monster = button(
            [icon("plus"), "New monster"], call(App.go, new_address(InDraft(campaign.id, True)))
        )
        listed = [ready(each, opens(call(_foe, campaign.id, each.id))) for each in campaign.foes]
        return [listed, has_monsters and monster]

    has_monsters = campaign.game.has.monsters
    new = button(
        [icon("plus"), "New character"],
        through(call(App.go, new_address(InDraft(campaign.id)))),
        "main",
        label=f"New character in {campaign.name}",
    )
    surprise = campaign.budget is not None and button(
        [icon("dices"), "Surprise me"],
        through(call(_surprise, campaign.id)),
        label=f"Surprise me in {campaign.name}",
    )
    return [
        campaign.about and hint(campaign.about),
        draft is not None
        and bool(draft.name.strip())
        and choice_link(
            f"Finish {draft.name}",
            "Begun, and not yet a character",
            new_address(InDraft(campaign.id)),
        ),
        h.div(class_="cluster fill ways")[new, surprise],
        [
            ready(
                each,
                through(call(characters.take_ready, campaign.id, each.id)),
                each.id in yours and [" ", chip("Taken")],
            )
            for each in campaign.characters
        ],
        gm
        and bool(campaign.foes or has_monsters)
        and fold(f"foes-{campaign.id}", "Foes and monsters", folds, foes),
    ]


def _surprise(app: App, campaign_id: str) -> None:
    from tankards.app.handlers import making  # a start never needs it

    making.surprise(app, campaign_id)


def _foe(app: App, campaign_id: str, profile_id: str) -> Dialog:
    from tankards.features.characters.foe_details import foe_dialog  # a player never needs it

    save = call(characters.take_ready, campaign_id, profile_id, True)
    copy = button([icon("copy"), "Save a copy as a character"], save)
    return foe_dialog(app, campaign_id, profile_id, copy)
