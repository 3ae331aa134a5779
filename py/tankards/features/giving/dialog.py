"""The Give dialog: what, to whom, and what each of them would get."""

from collections.abc import Callable
from dataclasses import replace

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters, scenes
from tankards.app.handlers.controls import open_dialog
from tankards.app.taps import Tap, call, with_input
from tankards.features.giving.gifts import Gift, give, why_not_give
from tankards.mechanics.field_types import MAX_TEXT
from tankards.model.character.gifts import amounts_of, why_not_loot
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.content.loot import EXAMPLE_LOOT, Amount, Goods, Loot, amount_text
from tankards.model.content.profile import named
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button, segmented, toggle
from tankards.ui.widgets.emblems import profile_emblem
from tankards.ui.widgets.fields import select, text_field
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import chips, empty, hint, row
from tankards.ui.widgets.steppers import sets
from tankards.ui.wording.words import rest_with_limit


def begin(app: App, campaign_id: str, loot: Loot, source: str) -> None:
    """Open the dialog, with what is left of any prepared loot."""
    scene = scenes.of(app, campaign_id)
    known = scene.loot_records(source)
    gift = Gift(scene.loot_left(loot, source).text, source=source, known=known)
    open_dialog(app, call(_dialog, campaign_id), gift)


def _dialog(app: App, campaign_id: str) -> Dialog:
    campaign, gift = campaigns.required(app, campaign_id), app.draft(Gift)
    party = characters.characters_of(app, campaign)
    if not party:
        return Dialog("Give", empty("users", "No character of this campaign is here yet."))
    what = text_field(
        "Coins and things",
        gift.text,
        with_input(_type),
        most=MAX_TEXT,
        hint=EXAMPLE_LOOT,
        problem=why_not_loot(campaign, gift.loot) or "",
    )
    confirm = button(
        [icon("gift"), "Give it"],
        call(_give, campaign_id),
        "main wide",
        disabled_reason=why_not_give(app, campaign, gift),
    )
    body = [
        what,
        _more_amounts(campaign, gift),
        _rests_and_level(campaign, gift),
        len(party) > 1 and _receivers(party, gift),
        _division(gift.receivers(party), gift),
        _shares(party, gift),
        confirm,
    ]
    return Dialog("Give", h.div(class_="stack giving")[body])


def _more_amounts(campaign: Campaign, gift: Gift) -> h.Node:
    """Draw a button that adds one more to the text, for each amount but coins."""
    typed = replace(gift, is_for_each=None).loot

    def adds(amount: Amount) -> h.Node:
        more = typed.with_amount(amount, typed.amounts.get(amount, 0) + 1)
        return button(f"+{amount_text(amount, 1)}", sets(replace(gift, text=more.text)))

    buttons = [adds(each) for each in amounts_of(campaign) if each is not Amount.COINS]
    return bool(buttons) and h.div(class_="pair")[buttons]


def _rests_and_level(campaign: Campaign, gift: Gift) -> h.Node:
    def resting(rest_id: str) -> Callable[[bool], Tap]:
        return lambda on: sets(replace(gift, rest=rest_id if on else ""))

    chosen = next((each for each in campaign.rests if each.id == gift.rest), None)
    options = [toggle(named(it.name), it is chosen, resting(it.id)) for it in campaign.rests]
    if campaign.budget and campaign.budget.levels:
        options.append(toggle("A level", gift.level, lambda on: sets(replace(gift, level=on))))
    return bool(options) and [
        _group("Also", chips(options)),
        hint(rest_with_limit(chosen)) if chosen else None,
    ]


def _receivers(party: list[Character], gift: Gift) -> h.Node:
    def one(character: Character) -> h.Node:
        def picks(on: bool) -> Tap:
            others = tuple(each for each in gift.to if each != character.id)
            return sets(replace(gift, to=(*others, character.id) if on else others))

        return toggle(character.name, character.id in gift.to, picks)

    everyone = toggle("Everyone", not gift.to, lambda _: sets(replace(gift, to=())))
    return _group("To", chips(everyone, [one(each) for each in party]))


def _division(receivers: list[Character], gift: Gift) -> h.Node:
    """Ask whether coins and things are shared out, and who then gets each thing."""
    loot = gift.loot
    if len(receivers) < 2 or not (loot.coins or loot.things):
        return None
    ways = segmented(
        "Coins and things are",
        ((False, "Shared out"), (True, "The same for each")),
        loot.is_for_each,
        lambda is_for_each: sets(replace(gift, is_for_each=is_for_each)),
    )
    shares = gift.shares(receivers)

    def taker(goods: Goods) -> h.Node:
        options = [("", "Dealt round")] * (goods.count > 1) + [(it.id, it.name) for it in receivers]
        chosen = next((each for each, share in shares.items() if goods in share.things), "")
        return select(f"Who gets {goods.text}", options, chosen, with_input(_assign, goods.name))

    return [ways, not loot.is_for_each and [taker(each) for each in loot.things]]


def _shares(party: list[Character], gift: Gift) -> h.Node:
    """Show how the text was read: what each receiver would get."""
    shares = gift.shares(party)
    rows = [
        row(h.b[it.name], None, shares[it.id].text or "Nothing", profile_emblem(it.profile))
        for it in gift.receivers(party)
    ]
    return bool(gift.loot) and h.div(class_="shares", role="group", aria_label="Shares")[rows]


def _group(title: str, content: h.Node) -> h.Node:
    return h.div(class_="titled", role="group", aria_label=title)[h.span[title], content]


def _type(app: App, text: str) -> None:
    app.set_draft(replace(app.draft(Gift), text=text))


def _assign(app: App, name: str, character_id: str) -> None:
    gift = app.draft(Gift)
    app.set_draft(replace(gift, takers=tuple((dict(gift.takers) | {name: character_id}).items())))


def _give(app: App, campaign_id: str) -> None:
    """Give what the form holds, which a second tap then finds empty."""
    give(app, campaign_id, app.draft(Gift))
