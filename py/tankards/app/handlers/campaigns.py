"""Finding campaigns, and choosing the active one."""

from dataclasses import replace
from functools import cache

from tankards.app.app import App
from tankards.mechanics.errors import IllegalMove
from tankards.model.authoring import revisions
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.content.games import Game
from tankards.model.encounter.state import Encounter
from tankards.model.preferences import ReservedId, used

# The key in the query of an editor's address that holds its campaign's id.
OF = "of"


def find(app: App, campaign_id: str) -> Campaign | None:
    """The copy of a campaign that is in use: this device's, or else the site's."""
    return app.store.campaigns.in_use(campaign_id)


def required(app: App, campaign_id: str) -> Campaign:
    """Reload a campaign, which another tab may have saved. Raise `IllegalMove` if it is gone."""
    app.store.campaigns.reload(_id_meant(app, campaign_id))
    return as_last_read(app, campaign_id)


def as_last_read(app: App, campaign_id: str) -> Campaign:
    """Find a campaign without reloading it. Raise `IllegalMove` if it is gone."""
    campaign = find(app, _id_meant(app, campaign_id))
    if campaign is None:
        raise IllegalMove("That campaign is no longer on this device.")
    return campaign


def _id_meant(app: App, campaign_id: str) -> str:
    """Return the id of a starter's copy if that is open in the editor, and else `campaign_id`.

    A control that was drawn before the first edit still names the starter.
    """
    copy_id = id_in_address(app)
    is_its_copy = ReservedId(copy_id, campaign_id) in app.store.preferences.reserved_ids
    return copy_id if is_its_copy and find(app, copy_id) else campaign_id


def every(app: App) -> list[Campaign]:
    ids = dict.fromkeys([*(each.id for each in app.store.campaigns.all()), *app.hosted])
    return [campaign for each in ids if (campaign := find(app, each))]


def of(app: App, document: Character | Encounter) -> Campaign:
    """The campaign of a character or fight, or a stand-in if it is not on this device."""
    outline = document.outline if isinstance(document, Character) else None
    return find(app, document.campaign) or outline or _empty(document.campaign, document.game)


def active(app: App, game: Game | None = None) -> Campaign:
    """The campaign last used; with `game`, the one last used for that game."""
    found = app.last_used_campaign(lambda campaign: game in (None, campaign.game))
    return found or _empty("", game or Game.TANKARDS)


def active_in_each_game(app: App, first: Game) -> list[Campaign]:
    """List the campaign last used for each game, beginning with that of the game `first`."""
    return [active(app, game) for game in sorted(Game, key=lambda game: game is not first)]


def active_with_tricks(app: App) -> Campaign:
    """Return the campaign last used among those that have Tricks."""
    return app.last_used_campaign(lambda campaign: campaign.has_tricks) or _empty("", Game.AVATAR)


def activate(app: App, campaign_id: str) -> None:
    """Make a campaign the active one. Note when a copy first replaces its starter."""
    campaign, preferences = find(app, campaign_id), app.store.preferences
    if campaign is None:
        return
    recent, left = preferences.campaigns, preferences.left_starters
    if recent[:1] == (campaign.based_on,) and campaign.id not in (*recent, *left):
        left = {**left, campaign.id: int(app.clock())}
    app.store.preferences = replace(
        preferences, campaigns=used(recent, campaign_id), left_starters=left
    )


def is_published(app: App, campaign: Campaign) -> bool:
    return revisions.is_published(campaign, app.hosted.get(campaign.id))


def id_in_address(app: App) -> str:
    return dict(app.view.route.query).get(OF, "")


@cache
def _empty(campaign_id: str, game: Game) -> Campaign:
    """A stand-in for a missing campaign. It has no content, so a sheet's own copies apply."""
    return Campaign(id=campaign_id, name="No campaign", game=game)
