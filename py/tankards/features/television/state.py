"""The one value from which every television is drawn. It holds only what players may see."""

from dataclasses import dataclass

from tankards.model.asking.call import RollCall
from tankards.model.content.campaign import Campaign
from tankards.model.content.games import Game
from tankards.model.content.profile import emblem_of
from tankards.model.encounter.visibility import SeenFight
from tankards.model.rolls.log import LogEntry
from tankards.model.scenes.handout import Handout
from tankards.model.scenes.seen_party import PartyMember
from tankards.model.scenes.seen_people import SeenPerson
from tankards.model.scenes.tracks import Track


@dataclass(frozen=True)
class TelevisionState:
    """All that is on the television. `campaign` is an id, and `title` that campaign's name."""

    campaign: str = ""
    title: str = ""
    game: Game = Game.TANKARDS
    handout: Handout | None = None
    tracks: tuple[Track, ...] = ()
    party: tuple[PartyMember, ...] = ()
    people: tuple[SeenPerson, ...] = ()
    call: RollCall | None = None
    call_title: str = ""
    fight: SeenFight | None = None
    log: tuple[LogEntry, ...] = ()  # the oldest first
    photos: tuple[str, ...] = ()  # the ids of those that may be drawn, whatever else the device has


def ready_photos(campaign: Campaign) -> tuple[str, ...]:
    """List the photos that every player has, since they come with the campaign."""
    return tuple(filter(None, (emblem_of(each).photo_id for each in campaign.characters)))
