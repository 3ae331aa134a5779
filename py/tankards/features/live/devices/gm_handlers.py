"""The GM's taps at the live table: opening and closing it, seats and the invitation."""

from dataclasses import replace

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.app.live_table import Brokers
from tankards.features.live.devices import gm_sheets
from tankards.features.live.devices.connection import Connection
from tankards.features.live.devices.gm import GmDevice
from tankards.features.live.devices.handlers import rejoin
from tankards.live.saves import GmTable, Saved
from tankards.mechanics.errors import IllegalMove
from tankards.storage.exchange.invitation import new_key


def open_table(app: App) -> None:
    """Open this device's table for the active campaign, under the invitation that it last had."""
    if app.store.live_tab is not None:  # a second tap, or a tab that had not heard
        return None if isinstance(app.live, Connection) else rejoin(app)
    campaign, preferences = campaigns.active(app), app.store.preferences
    table = Saved(app.store, GmTable).read() or GmTable(new_key(), new_key(), campaign.id)
    fight = app.store.encounters.get(preferences.encounter)
    table = replace(
        table,
        is_open=True,
        campaign=campaign.id,
        fight=fight.id if fight and fight.campaign == campaign.id else "",
        call=table.call if table.campaign == campaign.id else None,
    )
    if for_television := app.table.shared:  # the switch stays as the GM last saw it
        table = replace(table, shows_rolls=for_television.shows_rolls)
    app.store.preferences = replace(preferences, gm=True)
    campaigns.activate(app, campaign.id)
    GmDevice(app, _brokers(app), table)
    return None


def close_table(app: App) -> None:
    gm_of(app).close()
    app.say("The table is closed. The same invitation works when you open it again.")


def decline(app: App, device: str, character_id: str) -> None:
    gm_of(app).declined.add((device, character_id))


def set_campaign(app: App, campaign_id: str) -> None:
    gm = gm_of(app)
    gm.table = replace(gm.table, campaign=campaigns.required(app, campaign_id).id)
    campaigns.activate(app, campaign_id)


def hand_over(app: App, device: str, character_id: str) -> None:
    gm_sheets.hand_over(gm_of(app), device, character_id)
    app.view.dialog = None


def remove(app: App, device: str) -> None:
    gm_of(app).replace_invitation(without=device)
    app.view.dialog = None
    app.say("It is removed, and the invitation is new. The other devices follow by themselves.")


def new_invitation(app: App) -> None:
    gm_of(app).replace_invitation()
    app.say("The old invitation no longer works. The devices that are here follow by themselves.")


def gm_of(app: App) -> GmDevice:
    if not (isinstance(app.live, GmDevice) and app.live.is_current):
        raise IllegalMove("This tab does not run the table.")
    return app.live


def _brokers(app: App) -> Brokers:
    if app.brokers is None:
        raise IllegalMove("This site has no live table.")
    return app.brokers
