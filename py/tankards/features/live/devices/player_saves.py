"""What a live table writes into a player's saves: the campaign, and the state of one character.

None of it is a step of undo.
"""

from dataclasses import replace
from typing import Any

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters
from tankards.app.handlers.saving import backup_reminders
from tankards.features.characters.sheet import character_campaign
from tankards.features.live.devices import sheets
from tankards.features.live.devices.player_state import PlayerState
from tankards.features.merging.arrivals import Arrival
from tankards.features.merging.campaigns import change_for
from tankards.live import reading
from tankards.mechanics.turns import PlayMode, Turn
from tankards.model.character.state import Character
from tankards.model.content.campaign import STARTERS, exported
from tankards.model.encounter.visibility import SeenFight
from tankards.storage.converter import from_data
from tankards.storage.exchange.exports import SentCharacter
from tankards.storage.merging.dots import Dots

# The parts of a sheet whose changes a live player sees happen, and needs no news of.
_SEEN_IN_A_FIGHT = ("vitals.wounds", "vitals.conditions", "profile.tokens")


def take_campaign(app: App, data: Any) -> None:
    """Merge the table's campaign with the copy here."""
    repository = app.store.campaigns
    match data:
        case {"campaign": {"id": str(campaign_id)}, "dots": dots} if (
            held := repository.replica_in_use(campaign_id)
        ):
            if campaign_id in STARTERS or held.dots.covers(from_data(dots, Dots)):
                return  # known without the cost of reading it
    sent = reading.read_campaign(data)
    dots = sent.dots or repository.undated(sent.campaign).dots
    if not repository.is_damaged(sent.campaign.id):
        change = change_for(app, Arrival(repository, exported(sent.campaign), dots))
        change.save()
        if change.is_noticeable:
            app.history.forget(repository, change.id)


def take_seat(player: PlayerState) -> None:
    """Follow the table's campaign, and play a character that was picked for it once that is open.

    A GM who edits a starter gets a copy with another id, and the players' characters move into it.
    If the table turns to another campaign, the player picks again.
    """
    app, campaign, character = player.app, player.campaign, player.character
    if campaign is None:
        return
    if character and character.campaign not in (campaign.id, campaign.based_on):
        store_turn(player, None)
        player.table, character = replace(player.table, character=""), None
    table = player.table
    if character is None:
        if app.view.route.part(0) == "table" and app.chosen_campaign is not campaign:
            campaigns.activate(app, campaign.id)
        character = player.just_picked()
        if not character or character.campaign not in (campaign.id, campaign.based_on):
            return
        player.table = replace(table, character=character.id, watching=False)
    if character.campaign == campaign.based_on != "":
        _store(app, character_campaign.moved(app, character, campaign))
        campaigns.activate(app, campaign.id)


def take_sheet(player: PlayerState, sent: SentCharacter, *, is_handed_over: bool) -> None:
    """Merge the GM's copy of this player's character, or play one that the GM hands over."""
    app, character_id = player.app, sent.character.id
    if not is_handed_over and character_id != player.table.character:
        return
    before = app.store.characters.get(character_id)
    sheets.take_in(app, sent, _SEEN_IN_A_FIGHT if player.combatant else ())
    after = app.store.characters.get(character_id)
    if after and is_handed_over:
        backup_reminders.start(app)
        store_turn(player, None)
        player.table = replace(player.table, character=character_id, watching=False)
        characters.remember(app, character_id)
        app.say(f"The GM has handed you {after.name}.")
    elif before and after:
        news = [line for path, line in after.news.items() if before.news.get(path) != line]
        if news and app.view.route.path != ("characters", character_id):
            app.say(f"From the GM: {'; '.join(news)}.")


def store_turn(player: PlayerState, seen: SeenFight | None) -> None:
    """Keep the character's turn as the GM's fight has it, so that its sheet can carry on alone.

    One who calls out totals keeps their own turn. When the fight is gone, so is the turn.
    """
    table, character = player.table, player.character
    who = seen and seen.encounter.played_by(player.participant.character)
    if character is None or (who and not who.turn.mode.is_tracked):
        return
    if who and who.turn.fighting:
        move = who.turn.move and replace(who.turn.move, targets=(), all_targeted=False)
        turn = replace(who.turn, mode=PlayMode.HERE, move=move)
        _store(player.app, replace(character, turn=turn))
        player.table = replace(table, in_fight=True)
    elif table.in_fight:
        _store(player.app, replace(character, turn=Turn()))
        player.table = replace(table, in_fight=False)


def _store(app: App, character: Character) -> None:
    if character != app.store.characters.get(character.id):
        app.store.characters.put(character.id, character)
