"""Each adventure from its first page to its recap, as its pages say to run it."""

import zlib
from contextlib import suppress

from support.adventures import take, tap_in
from support.backends import MemoryArchive
from support.live import Broker, Device, join, logged, open_table
from support.sessions import fell, recap
from tankards.app.handlers import campaigns, characters, scenes
from tankards.live import wire

EVENING = "2026-01-01"


def track(gm):
    (running,) = scenes.of(gm.app, campaigns.active(gm.app).id).tracks
    return running.count


def state(device):
    """Give each character's wounds and conditions, by first name."""
    party = characters.characters_of(device.app, campaigns.active(device.app))
    return {
        each.name.split()[0]: (
            each.vitals.wounds,
            *(it.condition.name for it in each.vitals.conditions),
        )
        for each in party
    }


def text_heard(device):
    """Unpack all that a device was sent, other than the pieces of pictures."""
    texts = []
    for payload in device.heard:
        with suppress(zlib.error):
            texts.append(zlib.decompress(wire.envelope_of(payload).body).decode())
    return "\n".join(texts)


def test_the_borrowed_river_at_a_live_table():
    gm = open_table(Broker(), "avatar", archive=MemoryArchive())
    nessa = join(gm, "Nessa", archive=MemoryArchive())
    take(gm).tap("Turn to The Dry Ford")
    tap_in(gm, "The ferry at Thimble Ford", "Show to the table")
    gm.tap("Ansa Reed", "Bring into the scene", "Show to the table", "Close")
    tap_in(gm, "A warrant", "Show to the table").tap("Take it down")
    assert "4. The diggers have not been paid" in gm.rolling(4).tap("Roll d6").text()
    tap_in(gm, "Cracks in the dam", "Start the track").tap("Ansa Reed", "Leave the scene")

    gm.tap("Turn to The Gorge Gate", "Sergeant Tarrow", "Bring into the scene", "Close")
    nessa.rolling(9, 3).tap("Look Over There", "Confirm", "Sergeant Tarrow")
    assert logged(nessa)[-1] == "Nessa Vey: Bluff check against Sergeant Tarrow: Failure."
    tap_in(gm, "Sneaking by", "Ask for this roll").tap("Ask them")
    nessa.rolling(4).tap("Roll Stealth")
    assert track(gm) == 1

    gm.tap("Sergeant Tarrow", "Leave the scene", "Turn to The Kettle")
    tap_in(gm, "Stones and spray", "Ask for this roll").rolling(3).tap("Ask them")
    nessa.rolling(3).tap("Roll Dodge")
    assert (track(gm), state(nessa)) == (2, {"Nessa": (3, "Dazzled")})
    gm.tap("Iven Loam", "Bring into the scene", "Close")
    nessa.tap("Iven Loam").rolling(5).tap("Manipulation")
    assert logged(nessa)[-1] == "Nessa Vey: Manipulation against Iven Loam: Success."

    gm.tap("Iven Loam", "Leave the scene", "Turn to Silver and Mud", "The Diggers Collect")
    gm.tap("Open it with the party", "Start the fight").rolling(1, 1, 1, 1)
    nessa.rolling(9).tap("Roll initiative")
    fell(gm, "Digger 1", "Brack", "Digger 2", "Digger 3").tap("Encounter menu", "End the fight")
    gm.tap("Give the loot", "Give it").go("#/table").tap("Turn to The River Comes Home")
    gm.tap("Give the loot", "Give it", "Give…", "Night's sleep", "A level", "Give it")

    assert state(nessa) == {"Nessa": (0,)}
    story = [
        "The party saw “The ferry at Thimble Ford is sitting on…”, “Ansa Reed” and a picture.",
        "Nessa Vey fought Brack and three Diggers. After one round the last foe went down.",
        (
            "Nessa Vey got 52 coins, a forged heron seal and a ferry pass for life. "
            "Nessa Vey rested (Night's sleep). Nessa Vey earned level 4."
        ),
    ]
    assert recap(gm, EVENING) == [story]
    assert recap(nessa, EVENING) == [story]
    assert "The ferry at Thimble Ford" in text_heard(nessa)
    unmet = ("Twelve years", "have not been paid", "The Diggers Collect", "Wants his name")
    assert [each for each in unmet if each in text_heard(nessa)] == []


def test_old_mother_is_missing_on_one_device():
    gm = Device(Broker(), "#/run", archive=MemoryArchive()).tap("Tankards")
    for name in ("Brenna", "Corvin", "Ysolde"):
        gm.go("#/characters").tap(name)
    take(gm).tap("Turn to The Leaning Eel", "Gudrun Tapp", "Bring into the scene")
    gm.tap("Show to the table", "Take it down", "Close")
    tap_in(gm, "Wick's letter", "Show to the table").tap("Take it down")
    gm.tap("Corvin Quick", "Gudrun Tapp").type("Against their", "resist")
    assert "Success" in gm.rolling(4, 4, 4, 4).tap("Persuasion").said
    gm.go("#/table").tap("Give the loot", "Give it")
    assert "2. The miller left forty sacks" in gm.rolling(2).tap("Roll d6").text()
    tap_in(gm, "The smell of bread", "Start the track").tap("Gudrun Tapp", "Leave the scene")

    gm.tap("Turn to Across Sallow Fen")
    tap_in(gm, "A map of Sallow Fen", "Show to the table").tap("Take it down")
    tap_in(gm, "Over the posts", "Ask for this roll").rolling(2, 2, 3, 3, 3, 3).tap("Roll for them")
    assert (track(gm), state(gm)) == (2, {"Brenna": (4,), "Corvin": (0,), "Ysolde": (1,)})

    gm.tap("Turn to The Mill")
    tap_in(gm, "The fumes", "Ask for this roll").rolling(3, 3, 3, 3, 3, 3).tap("Roll for them")
    assert (track(gm), state(gm)["Ysolde"]) == (3, (1, "Shaken"))

    gm.tap("Turn to She Rises", "Forty Sacks Later", "Open it with the party")
    gm.rolling(*[1, 2, 3, 4, 5, 6] * 3).tap("Start the fight", "Roll for them here")
    fell(gm, "Dollop 1", "Ysolde", "Old Mother", "Dollop 2").tap("Encounter menu", "End the fight")
    gm.tap("Give the loot", "Give it").go("#/table").tap("Turn to Last Orders")
    for title in ("Gudrun's thanks", "For the tale"):
        tap_in(gm, title, "Give the loot").tap("Give it")
    gm.tap("Give…", "Night at an inn", "Give it")

    assert state(gm) == {"Brenna": (0,), "Corvin": (0,), "Ysolde": (0,)}
    assert recap(gm, EVENING) == [
        [
            "The party saw “Gudrun Tapp” and a picture.",
            "Brenna Oakhand got a bag of salt.",
            "The party saw a picture.",
            (
                "Corvin Quick, Ysolde Marrow and Brenna Oakhand fought two Dollops and Old Mother. "
                "Ysolde Marrow fell. After one round the last foe went down."
            ),
            (
                "Brenna Oakhand got 13 coins, 1 Token, a spoonful of Old Mother and a tankard that "
                "is always filled free at the Eel. Corvin Quick and Ysolde Marrow each got "
                "13 coins and 1 Token. Brenna Oakhand, Corvin Quick and Ysolde Marrow rested "
                "(Night at an inn)."
            ),
        ]
    ]
