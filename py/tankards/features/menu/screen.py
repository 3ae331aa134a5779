"""`#/menu`: the way to every screen that has no tab on this device."""

import htpy as h

from tankards.app.app import App
from tankards.app.route import to
from tankards.ui.screen import Screen
from tankards.ui.widgets.buttons import choice_link
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import heading


def screen(app: App) -> Screen:
    campaign, gm = app.chosen_campaign, app.store.preferences.gm
    playing = [
        not gm and _to("characters", "users", "Characters", "Yours, the ready ones, or a new one"),
        (campaign is None or campaign.has_tricks)
        and _to("tricks", "sparkles", "Tricks", "Your last character's, with their odds"),
        not gm and _to("combat", "swords", "Combat", "Keep track of a fight on this device"),
        _to("shown", "eye", "What was shown", "Pictures, portraits and passages from the GM"),
    ]
    looking_up = [
        _to("sessions", "hourglass", "Sessions", "Each evening's recap and log"),
        _to("odds", "chart-column", "Odds", "The exact chance of any roll"),
        _to("rules", "book-open", "Rules", "Each rule and each word"),
    ]
    keeping = [
        _to("campaign", "scroll-text", "Campaign", "Its note and settings, or another game"),
        _to("open", "clipboard-paste", "Open a link or file", "A character, campaign or backup"),
        _to("saves", "download", "Backups", "Keep characters safe, or link another device"),
    ]
    groups = (h.div(class_="menu-group")[each] for each in (playing, looking_up, keeping))
    return Screen("Menu", [heading("Menu"), groups])


def _to(path: str, sign: str, title: str, about: str) -> h.Node:
    return choice_link(title, about, to(path), icon(sign))
