"""A device's saves, made by playing the app: after some evenings, and with ten times as much."""

from dataclasses import dataclass, replace
from itertools import count, cycle, islice
from random import Random

from support.table import AVATAR, TANKARDS
from tankards.app.app import App, new_id
from tankards.app.handlers import characters, preferences
from tankards.features.combat import combatants, encounters
from tankards.mechanics import FairDice
from tankards.model import steps
from tankards.model.character.state import new_character
from tankards.model.content.campaign import Campaign
from tankards.model.encounter.commands import StartRound
from tankards.storage.saves.backend import MemoryBackend
from tankards.storage.saves.log_store import CHUNK
from tankards.storage.saves.store import Store


@dataclass(frozen=True)
class Size:
    characters: int
    tricks: int
    combatants: int
    entries: int


USUAL = Size(characters=6, tricks=len(AVATAR.tricks), combatants=4, entries=500)
TENFOLD = Size(characters=60, tricks=300, combatants=40, entries=5000)


@dataclass(frozen=True)
class Saves:
    """`texts` are by storage key, without the site's prefix. The rest are routes."""

    texts: dict[str, str]
    sheet: str
    spender: str
    fight: str


def saves(size: Size, *, is_gm: bool = True) -> Saves:
    backend = MemoryBackend()
    app = App(Store(backend), (AVATAR, TANKARDS), dice=FairDice(Random(1)))
    campaign = AVATAR
    if size.tricks > len(AVATAR.tricks):
        campaign = _with_tricks(size.tricks)
        app.store.campaigns.put(campaign.id, campaign)

    for profile in islice(cycle(campaign.characters), size.characters - 2):
        _take(app, campaign, profile.id)
    spender, roller = _take(app, campaign, "nessa-vey"), _take(app, campaign, "nessa-vey")

    encounters.create(app, campaign.id)
    fight = app.view.route.part(1)
    for foe in islice(cycle(campaign.foes), size.combatants):
        combatants.add_ready(app, fight, foe.id, True)
    encounters.command(app, fight, StartRound())

    _fill_log(app, roller, size.entries)
    characters.remember(app, roller)
    preferences.set_gm(app, is_gm)
    return Saves(
        backend.texts, f"#/characters/{roller}", f"#/characters/{spender}", f"#/combat/{fight}"
    )


def _take(app: App, campaign: Campaign, profile_id: str) -> str:
    """Add a character of its own each time, where the app would open the one taken before."""
    profile = next(each for each in campaign.characters if each.id == profile_id)
    return characters.add(app, "Take", new_character(new_id(), profile, campaign)).id


def _fill_log(app: App, character_id: str, entries: int) -> None:
    """One chunk is rolled and the rest are copies of it, which is far quicker."""
    log = app.store.log
    for _ in range(CHUNK):
        characters.command(app, character_id, steps.FreeCheck("stealth"))
    written = list(log.newest_first())
    for _ in range((entries - len(written)) // CHUNK):
        log.append([replace(entry, id=new_id()) for entry in written[:CHUNK]])


def _with_tricks(total: int) -> Campaign:
    copies = (
        replace(trick, id=f"{trick.id}-{number}", name=f"{trick.name} {number}")
        for number in count(2)
        for trick in AVATAR.tricks
    )
    tricks = (*AVATAR.tricks, *islice(copies, total - len(AVATAR.tricks)))
    return replace(AVATAR, id="large", based_on=AVATAR.id, tricks=tricks)
