"""The open table's part of the GM's home: the invitation, the devices and the switches."""

from dataclasses import dataclass

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns, controls
from tankards.app.handlers.characters import characters_of
from tankards.app.platform_requests import Copy, Share
from tankards.app.route import is_loopback, to
from tankards.app.taps import call, with_input
from tankards.features.live.devices import gm_handlers, handlers
from tankards.features.live.devices.gm import GmDevice
from tankards.features.live.views import brokers
from tankards.features.live.views.gm_status import gm_trouble
from tankards.features.live.views.status import member_name, rolls_toggle
from tankards.features.sharing.sending.qr import qr_code
from tankards.live.messages import MAX_DEVICES, Member
from tankards.mechanics.errors import IllegalMove
from tankards.ui.screen import Dialog
from tankards.ui.update_button import update_button
from tankards.ui.widgets.buttons import button, choice, opens
from tankards.ui.widgets.fields import select
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import card, chips, fold, hint, pair, warning
from tankards.ui.wording.words import counted

_INVITATION = "invitation"
MAY_SLEEP = (
    "This browser cannot keep the screen on, and the table stalls while it sleeps. Switch off "
    "Auto-Lock or the screen timeout for the evening."
)


@dataclass(frozen=True)
class Seating:
    """Whether the GM still holds out the invitation of a table that was opened with no players."""

    goes_on: bool = False


def begin_seating(app: App) -> None:
    if isinstance(gm := app.live, GmDevice) and not _has_players(gm):
        app.set_draft(Seating(goes_on=True))


def first(app: App, gm: GmDevice) -> h.Node:
    """Draw what needs the GM now: any trouble, and the invitation until everyone has joined."""
    older = f"Told to update an older version of the app: {counted(len(gm.older), 'device')}."
    done = _has_players(gm) and button("Everyone is here", call(App.clear_draft, Seating))
    return [
        (trouble := gm_trouble(gm)) and warning(trouble),
        gm.newer and update_button(app, "Update the app"),
        bool(gm.older) and warning(older),
        _is_inviting(app, gm)
        and card("Invitation", _invitation(app, gm, with_code=True), done, element_id=_INVITATION),
    ]


def to_follow(app: App, gm: GmDevice) -> str:
    """Return the id of the invitation's card, while there is one."""
    return _INVITATION if _is_inviting(app, gm) else ""


def last(app: App, gm: GmDevice) -> h.Node:
    """Draw who is here, and the table's switches."""
    folded = not _is_inviting(app, gm) and _invitation(app, gm, with_code=False)
    return card("Who is here", _seats(gm), folded, _settings(app, gm))


def _is_inviting(app: App, gm: GmDevice) -> bool:
    return app.draft(Seating).goes_on or not _has_players(gm)


def _has_players(gm: GmDevice) -> bool:
    return any(each.character for each in gm.seats)


def _invitation(app: App, gm: GmDevice, *, with_code: bool) -> h.Node:
    if gm.invitation is None:
        retry = button("Try again", call(handlers.rejoin), "main")
        return retry if gm.problem else hint("Making it…")
    address = f"{app.address}{to('table', str(gm.invitation))}"
    copy = button(
        [icon("copy"), "Copy invitation"],
        call(controls.ask_platform, Copy(address)),
        "main" * with_code,
    )
    share = app.device.can_share and button(
        [icon("share-2"), "Send it"], call(controls.ask_platform, Share("Live table", address))
    )
    about = "Anyone who has it can join, so send it only to your players. It works week after week."
    local = is_loopback(address) and warning(
        "It opens only on this computer. For phones, start the app with “tankards serve --lan”."
    )
    if with_code:
        return [local, qr_code(address), pair(copy, share), hint(about)]
    code = button([icon("qr-code"), "Show its code"], opens(call(_invitation_dialog)))
    return pair(copy, code)


def _invitation_dialog(app: App) -> Dialog:
    return Dialog("Invitation", _invitation(app, gm_handlers.gm_of(app), with_code=True))


def _seats(gm: GmDevice) -> h.Node:
    def seat(member: Member) -> h.Node:
        state = "here" if member.here else "away"
        asks = f" · asks to play {member.name}" * member.asks_for_seat
        sign = icon("check" if member.here else "moon")
        name = [
            bool(member.character) and h.span(class_="unseen")["Device of "],
            member_name(member),
        ]
        return choice([sign, name], state + asks, opens(call(_seat, member.device)))

    members = gm.members
    return [
        h.div(class_="seats")[map(seat, members)] if members else hint("Nobody yet."),
        len(members) >= MAX_DEVICES and warning(f"The table is full, at {MAX_DEVICES} devices."),
    ]


def _seat(app: App, device: str) -> Dialog:
    gm = gm_handlers.gm_of(app)
    member = next((each for each in gm.members if each.device == device), None)
    if member is None:
        raise IllegalMove("That device has left the table.")
    campaign, sheet = campaigns.find(app, gm.table.campaign), gm.sheets.get(device)
    wanted = app.store.characters.get(sheet.sent.character.id) if sheet and sheet.sent else None
    wanted = wanted or app.store.characters.get(gm.asked_for.get(device, ""))
    everyone = characters_of(app, campaign) if campaign else []
    offered = [wanted] if wanted and member.asks_for_seat else everyone
    hand = [
        choice(
            f"Hand over {each.name}",
            "From the device that plays it now"
            if gm.is_seated(each.id)
            else "As this device last had it",
            call(gm_handlers.hand_over, device, each.id),
        )
        for each in offered
        if each.id != member.character
    ]
    remove = "It then reads nothing new. The invitation changes, and the other devices follow."
    return Dialog(
        member_name(member),
        [
            hand and [hint("For a player who has changed phones, or has no character yet:"), hand],
            choice(
                "Remove this device", remove, call(gm_handlers.remove, device), css_class="danger"
            ),
        ],
    )


def _settings(app: App, gm: GmDevice) -> h.Node:
    def rare() -> h.Node:
        listed = [(each.id, each.name) for each in campaigns.every(app)]
        leaked = "If the old one got out. The devices above keep their seats."
        return [
            select(
                "The table's campaign",
                listed,
                gm.table.campaign,
                with_input(gm_handlers.set_campaign),
            ),
            choice("Make a new invitation", leaked, call(gm_handlers.new_invitation)),
        ]

    return [
        chips(rolls_toggle(app)),
        not app.device.can_stay_awake and hint(MAY_SLEEP),
        brokers.opener(gm),
        fold("table-more", "Another campaign, or a new invitation", app.view.folds, rare),
        button("Close the table", call(gm_handlers.close_table), "danger"),
    ]
