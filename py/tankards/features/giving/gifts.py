"""Giving loot, a rest or a level to some of the party, as one step of undo."""

from dataclasses import dataclass, replace

from tankards.app.app import App, new_id
from tankards.app.handlers import campaigns, characters, scenes
from tankards.app.history import Change
from tankards.features.giving.accounts import account_of, new_thing_id
from tankards.mechanics.errors import IllegalMove, refuse
from tankards.model.character.commands import CharacterCommand, GrantLevel, TakeRest
from tankards.model.character.gifts import divided, receiving, why_not_loot
from tankards.model.character.levels import why_not_level
from tankards.model.character.rests import rest_of
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.content.given_loot import Share
from tankards.model.content.loot import Loot, read_loot
from tankards.model.content.profile import emblem_of, named
from tankards.model.content.sheet import Sheet
from tankards.model.rolls.events import Event, Given, LevelGiven, RestGiven
from tankards.model.rolls.results import Noted
from tankards.ui.wording.words import sentence


@dataclass(frozen=True)
class Gift:
    """What is to be given, and to whom: the Give dialog's form."""

    text: str = ""  # the loot, as it is typed
    to: tuple[str, ...] = ()  # the ids of characters, or none for everyone
    is_for_each: bool | None = None  # None leaves it to the text
    takers: tuple[tuple[str, str], ...] = ()  # a thing's name, and the id of who gets it
    rest: str = ""
    level: bool = False
    source: str = ""  # of prepared loot
    known: tuple[str, ...] = ()  # the ids of the source's records when the dialog was opened

    @property
    def loot(self) -> Loot:
        loot = read_loot(self.text)
        return loot if self.is_for_each is None else replace(loot, is_for_each=self.is_for_each)

    def receivers(self, party: list[Character]) -> list[Character]:
        return [each for each in party if each.id in self.to or not self.to]

    def shares(self, party: list[Character]) -> dict[str, Loot]:
        """Return each receiver's part of the loot, by its id."""
        return divided(self.loot, [each.id for each in self.receivers(party)], dict(self.takers))


@dataclass(frozen=True)
class _LootChange(Change):
    """A record of prepared loot. Once it has met one that was made apart, the two are settled."""

    def fitted(self) -> Change | None:
        now = self.repository.reload(self.id)
        own = set(self.before.given) ^ set(self.after.given)
        is_settled = now and any(one.is_apart_from(other) for one in own for other in now.given)
        return None if is_settled else super().fitted()


def why_not_give(app: App, campaign: Campaign, gift: Gift) -> str | None:
    """Say why a gift cannot be given as it stands, if it cannot."""
    receivers = gift.receivers(characters.characters_of(app, campaign))
    sheets = [characters.sheet_of(app, each) for each in receivers]
    if not receivers:
        return "There is nobody here to give it to."
    if not (gift.loot or gift.rest or gift.level):
        return "There is nothing to give yet."
    if gift.source and scenes.of(app, campaign.id).loot_records(gift.source) != gift.known:
        return "This loot has been given meanwhile. Close this, and look at it again."
    if gift.rest and all(reasons := [_why_not_rest(each, gift.rest) for each in sheets]):
        return reasons[0]
    if gift.level and not any(_can_rise(app, each) for each in receivers):
        return "None of them can go up a level."
    return why_not_loot(campaign, gift.loot)


def give(app: App, campaign_id: str, gift: Gift) -> None:
    """Give a gift. A rest or a level passes over those who cannot take it."""
    app.store.refresh()
    campaign = campaigns.required(app, campaign_id)
    refuse(why_not_give(app, campaign, gift))
    party = characters.characters_of(app, campaign)
    loots, shares, changes = gift.shares(party), [], []
    record_id = new_id() if gift.source else ""
    for before in gift.receivers(party):
        first, after = len(app.recorder.records), before
        if loot := loots[before.id]:
            share = Share(before.id, before.name, loot, tuple(new_thing_id() for _ in loot.things))
            after = _with_share(app, after, share, record_id)
            shares.append(share)
        after = _with_rest_and_level(app, after, gift)
        if records := app.recorder.records[first:]:
            app.recorder.records[first:] = [replace(it, character=before.id) for it in records]
            changes.append(Change(app.store.characters, before.id, before, after))
    if not changes:
        raise IllegalMove("There is nothing to give yet.")
    whom = _whom(party, gift, {each.id for each in changes})
    label = f"{_what(campaign, gift, len(loots))} for {whom}"
    noted = (
        [_loot_change(app, campaign_id, record_id, gift, shares)] if record_id and shares else []
    )
    app.commit(label, *characters.with_fights(app, changes), *noted)
    app.view.dialog = None
    app.clear_draft(Gift)
    app.view.show(())  # the message says it, and the log has each character's line
    app.say(f"{label}.", undo=True)


def _with_share(app: App, character: Character, share: Share, record_id: str) -> Character:
    after = receiving(character, share.loot, account_of(app, character.id), share.things)
    note = Noted(f"Is given {share.loot.text}.", event=Given(share.loot, record=record_id))
    app.recorder.record(character.name, "", note, emblem_of(character.profile))
    return after


def _with_rest_and_level(app: App, character: Character, gift: Gift) -> Character:
    sheet = characters.sheet_of(app, character)
    if gift.rest and not _why_not_rest(sheet, gift.rest):
        rested = RestGiven(named(rest_of(sheet.campaign, gift.rest).name))
        character = _applied(app, character, TakeRest(gift.rest), rested)
    if gift.level and _can_rise(app, character):
        level = character.next_level_to_grant
        character = _applied(app, character, GrantLevel(level), LevelGiven(level))
    return character


def _applied(app: App, character: Character, command: CharacterCommand, event: Event) -> Character:
    """Apply a command, and put the event on the note with which it ends."""
    after = characters.applied(app, character, command)
    note = app.recorder.records[-1]
    assert isinstance(note.result, Noted)
    app.recorder.records[-1] = replace(note, result=replace(note.result, event=event))
    return after


def _why_not_rest(sheet: Sheet, rest_id: str) -> str | None:
    rest = next((each for each in sheet.campaign.rests if each.id == rest_id), None)
    if rest is None:
        return f"{sheet.campaign.name} has no such rest."
    reason = sheet.why_used_up(rest)
    return reason and f"{reason} Each sheet can allow it again."


def _can_rise(app: App, character: Character) -> bool:
    return not why_not_level(characters.sheet_of(app, character), character.next_level_to_grant)


def _loot_change(
    app: App, campaign_id: str, record_id: str, gift: Gift, shares: list[Share]
) -> Change:
    """Make the change by which prepared loot knows that it was given."""
    before = scenes.required(app, campaign_id)
    after = before.with_loot_given(record_id, gift.source, gift.loot, tuple(shares))
    return _LootChange(app.store.scenes, after.id, before, after)


def _what(campaign: Campaign, gift: Gift, receivers: int) -> str:
    rest = gift.rest and named(rest_of(campaign, gift.rest).name)
    loot = replace(gift.loot, is_for_each=False).text
    if receivers > 1 and (gift.loot.coins or gift.loot.things):
        loot += " each" if gift.loot.is_for_each else ", shared out,"
    return sentence(" and ".join(filter(None, (rest, "a level" * gift.level, loot))))


def _whom(party: list[Character], gift: Gift, got: set[str]) -> str:
    if gift.to or len(party) == 1:
        return ", ".join(each.name for each in party if each.id in got)
    left_out = ", ".join(each.name for each in party if each.id not in got)
    return f"everyone but {left_out}" if left_out else "everyone"
