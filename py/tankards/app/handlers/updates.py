"""Moving to a newer version of the site, which is how a published campaign arrives."""

from dataclasses import replace

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters
from tankards.app.handlers.controls import ask_platform
from tankards.app.platform_requests import LookForUpdate, Update
from tankards.mechanics.errors import IllegalMove


def is_offered(app: App) -> bool:
    """Whether a newer version is ready, and no move is open on the screen in view."""
    return app.device.update_ready and not _has_open_move(app)


def is_needed(app: App) -> bool:
    """Whether the address is a link to content that this version of the site lacks."""
    match app.view.route.path:
        case ("join", campaign_id):
            return campaigns.find(app, campaign_id) is None
        case ("open", _):
            return _link_lacks_content(app)
    return False


def look_if_needed(app: App) -> None:
    if is_needed(app) and not app.device.looking_for_update:
        app.device = replace(app.device, looking_for_update=True)
        ask_platform(app, LookForUpdate())


def looked(app: App, found: bool) -> None:
    """Restart in a newer version if one was found, is still needed, and no work would be lost."""
    at_risk = app.store.unsaved or (not app.saving and app.history.done)
    if found and is_needed(app) and not at_risk:
        ask_platform(app, Update())
    else:
        app.device = replace(app.device, looking_for_update=False)


def failed(app: App) -> None:
    """Tell the player that no newer version could be fetched."""
    app.device = replace(app.device, looking_for_update=False)
    raise IllegalMove("No newer version could be fetched. Check the signal, or ask your GM.")


def _link_lacks_content(app: App) -> bool:
    # Imported here, since every start imports this module and few open a link.
    from tankards.app.handlers.opened_links import link_in_address
    from tankards.storage.exchange.character_export import import_character
    from tankards.storage.exchange.exports import SentCharacter

    sent = link_in_address(app)
    if not isinstance(sent, SentCharacter):
        return False
    unknown = characters.sheet_of(app, import_character(sent, app.hosted_content)).unknown_ids
    return bool(unknown or set(sent.hosted) - set(app.hosted_content))


def _has_open_move(app: App) -> bool:
    match app.view.route.path:
        case ("combat", encounter_id) if fight := app.store.encounters.get(encounter_id):
            return bool(fight.hits) or any(each.turn.move for each in fight.combatants)
        case ("characters", character_id):
            character = app.store.characters.get(character_id)
        case ("tricks",):
            character = characters.last_used(app, with_tricks=True)
        case _:
            character = None
    return bool(character and character.turn.move)
