"""Freezes samples of today's stored format, by playing the app with fixed dice, ids and clock.

It also keeps today's starters as bases. `make freeze` runs it: see docs/developing/storage.md.
"""

import argparse
import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from unittest.mock import patch

from freeze_bases import SAMPLE_LINKS, keep_bases
from support import notebook, pictures
from support.backends import MemoryArchive
from support.copies import character_on
from support.linking import OwnDevice, link, offer
from support.live import Broker, invitation, join, open_table
from support.stored_fields import stored_fields
from support.table import AVATAR, NOON, TANKARDS, shipped_ids
from support.user import User
from tankards.app.handlers import campaign_edits, campaigns, characters
from tankards.app.taps import call
from tankards.features.showing import handlers as showing
from tankards.live.messages import Message
from tankards.live.wire import VERSION
from tankards.model.basics.emblems import Sign
from tankards.model.character.commands import GrantLevel, WriteJournal
from tankards.model.character.edits import SetEmblem
from tankards.model.character.journal import JournalEntry
from tankards.model.rolls.evenings import evening_at
from tankards.model.rolls.log import LogEntry
from tankards.model.rolls.results import Noted
from tankards.model.scenes.evening import PLAYERS, Evening, evening_id
from tankards.model.scenes.scene import Scene
from tankards.model.scenes.tracks import Track
from tankards.site.build.bases import RELEASED, released_bases
from tankards.storage.exchange import short_links
from tankards.storage.exchange.invitation import Invitation, new_key
from tankards.storage.exchange.own_broker import OwnBroker
from tankards.storage.formats import FORMAT
from tankards.storage.saves.backend import MemoryBackend
from tankards.storage.saves.log_store import CHUNK, KEPT, VOLUME

LAST_RELEASED = 3
FROZEN = Path(__file__).parents[1] / "tests" / "storage" / "frozen"
MESSAGES = FROZEN.parents[1] / "live" / f"messages-{VERSION}.txt"

_RELEASED = (
    f"Format {FORMAT} is released, so its samples never change. Raise FORMAT, or "
    "run `make freeze ARGS=--bases-only` if only a starter has changed.\n"
)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=f"Freeze the samples of format {FORMAT}.")
    parser.add_argument("--fields-only", action="store_true", help="write only fields.txt")
    parser.add_argument("--under", type=Path, default=FROZEN, help="holds a folder for each format")
    parser.add_argument("--bases-only", action="store_true", help="only keep today's starters")
    options = parser.parse_args(arguments)
    is_trial = options.under != FROZEN  # which releases nothing
    if not options.bases_only:
        if FORMAT <= LAST_RELEASED and not is_trial:
            parser.exit(1, _RELEASED)
        _write_samples(options.under, options.fields_only)
    if is_trial and not options.fields_only:
        keep_bases(options.under / RELEASED.name, options.under / SAMPLE_LINKS.name)
    elif not options.fields_only:
        keep_bases(RELEASED, SAMPLE_LINKS)


def _write_samples(under: Path, fields_only: bool) -> None:
    files = {"fields.txt": _listed(stored_fields())}
    if not fields_only:
        files |= samples()
    folder = under / str(FORMAT)
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())
        print(folder / name)
    if under == FROZEN:
        MESSAGES.write_text(_listed(stored_fields(Message)))


def _listed(lines: set[str]) -> str:
    return "".join(f"{line}\n" for line in sorted(lines))


def samples() -> dict[str, str]:
    """Plays one evening, and gives the text of each sample by its file name."""
    backend, serials = MemoryBackend(), count(1)
    # The app makes its ids from the system's random bytes.
    with patch("os.urandom", lambda size: next(serials).to_bytes(size)):
        user = User(backend=backend)
        _roll_freely(user)
        hosted_link, _ = _play_tankards(user)
        _leave_a_trick_half_spent(user)
        _make_a_campaign(user)
        pack_link, pack_file = _shared(user.go("#/campaign/packs").tap("Acrobatics"))
        campaign_link, campaign_file = _shared(user.go("#/campaign").tap("Share"))
        embedded_link, character_file = _leave_an_attack_unaccepted(user)
        _leave_a_hit_unapplied(user)
        _make_a_level_a_journal_and_a_draft(user)
        user = _sit_at_two_tables(backend)
        backup = user.go("#/saves").tap("Back up").platform_request().text
        archive = _archive_a_fight_and_old_rolls()
        evening = _run_an_evening()
        linked = _link_two_devices()
    links = {
        "hosted character": hosted_link,
        "embedded character": embedded_link,
        "campaign": campaign_link,
        "pack": pack_link,
    }
    ids = {each.id: sorted(shipped_ids(each)) for each in (AVATAR, TANKARDS)}
    return {
        "saves.json": json.dumps(backend.texts, indent=0) + "\n",
        "backup.json": backup,
        "archive.json": json.dumps(archive, indent=0) + "\n",
        "evening.json": json.dumps(evening, indent=0) + "\n",
        "linked.json": json.dumps(linked, indent=0) + "\n",
        "character.json": character_file,
        "links.json": json.dumps(links, indent=0) + "\n",
        "campaign.toml": campaign_file,
        "pack.toml": pack_file,
        "starter-ids.json": json.dumps(ids) + "\n",
    }


def _roll_freely(user: User) -> None:
    user.rolling(3, 5, 1).submit("Dice expression", "weighted +2").tap("Break Point?", "9")
    user.rolling(1, 2, 3, 4).submit("Dice expression", "2d+1 vs 2d")
    user.rolling(5).submit("Dice expression", "1d/5+")
    user.rolling(1, 2, 3, 4).submit("Dice expression", "3d6-1d4+2")
    user.rolling(6, 6).tap("Standard", "Undo")


def _play_tankards(user: User) -> tuple[str, str]:
    """Leaves a fight in its first round, and gives its character's link and file."""
    user.go("#/characters").tap("Brenna", "Lower Health").rolling(4, 3).tap("Melee")
    shared = _shared(user.tap("More", "Share, or send"))
    user.go("#/combat").tap("New Tankards", "Add combatants", "I am the GM", "Cutthroat")
    user.tap("Brenna", "Close").rolling(6, 6, 1, 1).tap("Start the fight", "Roll for them here")
    user.tap("Move or roll", "12 m", "Close")
    return shared


def _leave_a_trick_half_spent(user: User) -> None:
    user.go("#/join/avatar").tap("Nessa").rolling(7).tap("Wallrun", "Buy 5 ft more up")


def _make_a_campaign(user: User) -> None:
    user.go("#/campaign").tap("New campaign").type("Name", "Salt Road 火").tap("Copy Avatar RPG")
    user.go("#/campaign/tricks/wallrun").tap("Raise Trick DC")


def _leave_an_attack_unaccepted(user: User) -> tuple[str, str]:
    """Gives the link and file of its character, whose campaign the site does not host."""
    user.go("#/characters").tap("Dorrun")
    shared = _shared(user.tap("More", "Share, or send"))
    user.tap("My turn starts").rolling(9).tap("Stone Shot", "Buy Big wind-up")
    user.rolling(2).tap("Confirm", "Against Dodge")
    return shared


def _leave_a_hit_unapplied(user: User) -> None:
    user.go("#/combat").tap("New Salt Road", "Add combatants", "Raise How many", "Bandit", "Dorrun")
    user.tap("Close").rolling(10, 2, 1).tap("Start the fight", "Roll for them here")
    user.rolling(9, 5).tap("Attack", "Dorrun", "Dodge")


def _make_a_level_a_journal_and_a_draft(user: User) -> None:
    tavi = user.go("#/join/avatar").tap("Tavi", "Add a condition", "Prone").app.view.route.part(1)
    entry = WriteJournal(JournalEntry("first", NOON, "Crossed the salt flats."))
    user.run(call(characters.command, tavi, GrantLevel(4), entry, SetEmblem(Sign.MOON)))
    user.go("#/join/tankards").tap("New character").type("Name", "Half made")


def _sit_at_two_tables(backend: MemoryBackend) -> User:
    """Runs a table into mid-attack and closes it, then joins another, where a roll waits."""
    gm = open_table(Broker(), "tankards", backend=backend)
    corvin = join(gm, "Corvin")
    gm.go("#/combat").tap("New Tankards", "Add everyone", "Add combatants", "Cutthroat", "Close")
    gm.tap("Start the fight").rolling(1, 2)
    corvin.rolling(5, 4, 4, 3, 2).tap("Roll Reflexes", "Short bow", "Cutthroat")
    gm.go("#/table").tap("Close the table")
    other = open_table(gm.broker, "tankards")
    gm.go(invitation(other)).tap("Join the table", "Ysolde")
    return gm.signal(False).rolling(2, 5).tap("Stealth")


def _archive_a_fight_and_old_rolls() -> dict[str, object]:
    """Gives another device's saves, its archive's entries and its backup."""
    backend, archive = MemoryBackend(), MemoryArchive()
    user = User("#/combat", backend=backend, archive=archive)
    user.tap("New Tankards", "Add combatants", "I am the GM", "Cutthroat", "Close")
    user.rolling(6, 6).tap("Start the fight", "Encounter menu", "End the fight")
    for number in range((KEPT + VOLUME) * CHUNK):
        user.app.store.log.append([LogEntry(str(number), NOON, "", "", Noted("A note."))])
    backup = user.pause().go("#/saves").tap("Back up").platform_request().text
    return {"saves": backend.texts, "entries": archive.entries, "backup": backup}


def _run_an_evening() -> dict[str, object]:
    """Gives the same of a GM's device with a page, a track, a picture, a gift and a recap."""
    backend, archive = MemoryBackend(), MemoryArchive()
    user = User("#/characters", backend=backend, archive=archive).tap("Brenna")
    store = user.app.store
    store.preferences = replace(store.preferences, gm=True)
    notebook.write(user, "# The mill\n\nThe miller lies.")
    alarm = Track("alarm", "Alarm", 6)
    store.scenes.put("tankards", Scene("tankards", tracks=(alarm,)).stepped(alarm, 2, "first"))
    picture = pictures.stored(user.app, size=20)
    user.run(call(showing.show_picture, "tankards", picture)).run(call(showing.leave_full_screen))
    user.go("#/party").tap("Give…").type("Coins and things", "40 coins, a key").tap("Give it")
    day = evening_at(NOON)
    recap = Evening(evening_id("tankards", day), "tankards", day, {PLAYERS: "The mill burned."})
    store.evenings.put(recap.id, recap)
    backup = user.pause().go("#/saves").tap("Back up").platform_request().text
    return {"saves": backend.texts, "entries": archive.entries, "backup": backup}


def _link_two_devices() -> dict[str, object]:
    """Gives the saves and entries of a GM's two linked devices, and the links that one has made.

    The laptop also has each of the small kinds of save that no other sample has.
    """
    laptop = OwnDevice(Broker(), "#/characters", "Laptop").tap("Brenna")
    laptop.go("#/characters").tap("Corvin").go("#/campaign").tap("I am the GM")
    everything = laptop.go("#/saves").tap("Copy everything").wait().platform_request().text
    for _ in range(2):
        _start_a_fight(laptop).tap("Encounter menu", "End the fight")
    laptop.go("#/party").pause().run(call(campaign_edits.write_note, "tankards", "House rules"))
    own = laptop.app.store.campaigns.replica(campaigns.active(laptop.app).id)
    assert own
    base = min(released_bases(RELEASED).values(), key=lambda each: (each.format, each.name))
    short_link = f"#/open/{short_links.encode(own.document, base, own.dots)}"
    _start_a_fight(laptop)
    tablet = link(laptop, OwnDevice(laptop.broker, name="Tablet"))
    tablet.run(call(characters.delete, character_on(tablet, "Corvin").id))
    store = laptop.app.store
    pictures.stored(laptop.app, size=20)
    store.pictures.clear_unused((), NOON)
    store.campaigns.put(AVATAR.id, AVATAR)
    laptop.pause().reload()
    next_device = offer(laptop)
    store = laptop.app.store
    store.finished.remove(min(store.finished.stubs.all(), key=lambda each: each.name).id)
    table = Invitation(new_key(), new_key(), OwnBroker("wss://home.example", "gm", "salt"))
    return {
        "devices": {
            each.name: {"saves": each.backend.texts, "entries": each.options["archive"].entries}
            for each in (laptop, tablet)
        },
        "links": {
            "backup": everything,
            "short campaign": short_link,
            "device": next_device,
            "table": f"#/table/{table}",
        },
    }


def _start_a_fight(gm: User) -> User:
    gm.go("#/combat").tap("New Tankards", "Add combatants", "Cutthroat", "Close")
    return gm.rolling(6, 6).tap("Start the fight")


def _shared(user: User) -> tuple[str, str]:
    """Takes the link and the file from the open Share dialog, and closes it."""
    link = user.tap("Copy link").platform_request().text
    file = user.tap("Download the file").platform_request().text
    user.tap("Close")
    return link, file


if __name__ == "__main__":
    main()
