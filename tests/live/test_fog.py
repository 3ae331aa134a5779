"""Fog keeps foes, terrain and the map's picture out of all that a player's device is sent."""

import pytest

from support.backends import MemoryArchive
from support.live import Broker, combatant, join, logged, open_table
from support.pictures import jpeg, stored
from tankards.app.handlers import preferences
from tankards.app.taps import call
from tankards.features.combat import encounters
from tankards.features.live.devices.gm_map import PAUSE_SECONDS
from tankards.mechanics.position import Square
from tankards.model.basics.pictures import picture_of
from tankards.model.encounter import commands

LAIR, OPEN, FAR = Square(4, 0), Square(0, 0), Square(5, 7)
FOES = {"avatar": "Bandit", "tankards": "Cutthroat"}
AT_LAIR = "row 1, column 5"


def give(gm, *given):
    return gm.run(call(encounters.command, gm.live.table.fight, *given))


def mapped(game="avatar", counts=((9,), (2,))):
    """A live fight in which a player stands in the open, and a foe in the fog over a trap."""
    name = "Nessa" if game == "avatar" else "Brenna"
    gm = open_table(Broker(), game, archive=MemoryArchive())
    player = join(gm, name, archive=MemoryArchive())
    gm.go("#/combat").tap(f"New {game.title()}", "Add everyone", "Add combatants", FOES[game])
    gm.tap("Close", "Start the fight").rolling(*counts[1])
    player.rolling(*counts[0]).tap("Roll initiative" if game == "avatar" else "Roll Reflexes")
    hero, foe = (each.id for each in gm.live.encounter.combatants)
    gm.tap("Encounter menu", "Map", "Close")
    give(
        gm,
        commands.MarkSquares((LAIR, FAR), "Fog"),
        commands.MarkSquares((LAIR,), "Trapdoor"),
        commands.MoveTo(hero, OPEN),
        commands.MoveTo(foe, LAIR),
    )
    player.heard.clear()
    return gm, player


def sent_foes(player):
    listed = player.last_state["fight"]["encounter"]["combatants"]
    return [each for each in listed if each.get("foe", True)]


@pytest.mark.parametrize(
    ("game", "counts"), [("avatar", ((9,), (2,))), ("tankards", ((5, 5), (2, 1)))]
)
def test_a_foe_and_terrain_in_fog_are_in_no_byte_until_it_is_lifted(game, counts):
    gm, player = mapped(game, counts)
    foe = combatant(gm, FOES[game])
    player.tap("row 1, column 1", "row 2, column 1")
    for secret in ("Trapdoor", foe.id):
        assert secret not in player.all_heard
    assert sent_foes(player) == []
    assert player.find(AT_LAIR).name == f"{AT_LAIR}, Fog"
    assert foe.name not in player.text() + player.text("map")
    assert gm.find(AT_LAIR).name == f"{AT_LAIR}, Trapdoor, Fog, {foe.name} (hidden)"

    gm.tap("Lift fog", AT_LAIR)
    assert player.find(AT_LAIR).name == f"{AT_LAIR}, Trapdoor, {foe.name}"
    assert f"{foe.name}: 4 squares away." in player.text("map")
    gm.tap("Undo: Lift fog")
    assert sent_foes(player) == []


def test_a_screen_that_players_can_see_shows_only_the_fog():
    gm, _ = mapped()
    give(gm, commands.MarkSquares((FAR,), "Trapdoor"))
    gm.run(call(preferences.share_screen, True))
    assert gm.find(AT_LAIR).name == f"{AT_LAIR}, Fog"
    assert "thick-fog" in gm.html["map"]
    for secret in ("Trapdoor", "Bandit"):
        assert secret not in "".join(gm.html[each] for each in ("top-bar", "main", "map", "bar"))


def test_a_players_token_shows_in_fog_and_the_ground_under_it_does_not():
    gm, player = mapped()
    player.tap("row 1, column 1", AT_LAIR)
    assert player.find(AT_LAIR).name == f"{AT_LAIR}, Fog, Nessa Vey (acting)"
    assert "Trapdoor" not in player.all_heard
    assert combatant(gm, "Bandit").hidden


def test_a_foe_in_fog_acts_unseen_and_its_attack_gives_away_who_but_not_where():
    gm, player = mapped()
    before = logged(player)
    player.tap("End turn")
    assert "The GM acts" in player.text()
    assert not any("Bandit" in each for each in logged(player)[len(before) :])

    gm.tap("Attack", "Sling", "Nessa Vey")
    assert combatant(gm, "Bandit").targets[0].distance == 4
    [sent] = sent_foes(player)
    assert sent["profile"]["name"] == "Bandit"
    assert "square" not in sent
    assert '"distance"' not in player.all_heard
    assert player.find(AT_LAIR).name == f"{AT_LAIR}, Fog"


def test_a_known_foe_in_fog_is_attacked_at_its_true_distance_which_the_player_is_not_told():
    gm, player = mapped()
    give(gm, commands.Mark(combatant(gm, "Bandit").id, "hidden", False))
    player.tap("Vaulting Kick")
    assert player.find("Bandit").name == "Bandit unhurt · in the fog"
    assert "Squares away" not in player.html["main"]
    player.rolling(*[9] * 12).tap("Bandit")
    assert "Fog hides how far away Bandit is" in player.text()
    assert combatant(gm, "Nessa Vey").targets[0].distance == 4
    assert '"distance"' not in player.all_heard


class Canvas:
    """Stands for the browser's, and notes the boxes of each copy that it is asked for."""

    def __init__(self, gm):
        self.asked, self.wakes, self.now = [], [], gm.app.clock()
        gm.app.cover, gm.app.sync_in, gm.app.clock = self.cover, self.wakes.append, lambda: self.now

    def cover(self, _jpeg, _height, boxes, then):
        self.asked.append(boxes)
        then(self.copy(len(boxes)))

    def copy(self, fogged):
        return jpeg(100 + fogged)

    def id_with(self, fogged):
        return picture_of(self.copy(fogged)).id


def pictured():
    gm, player = mapped()
    canvas, whole = Canvas(gm), stored(gm.app, width=600, height=800)
    rest = tuple(set(gm.live.encounter.map.squares) - {LAIR, FAR})
    give(gm, commands.SetMapPicture(whole), commands.LiftFog(rest))
    return gm, player, canvas, whole


def test_players_get_only_a_fogged_copy_of_the_picture():
    gm, player, canvas, whole = pictured()
    assert canvas.asked == [[(381, -19, 515, 115), (493, 685, 611, 819)]]
    assert list(player.app.store.pictures.stubs.ids()) == [canvas.id_with(2)]
    assert "<stored-picture" in player.html["map"]
    assert whole not in player.all_heard
    assert gm.app.store.pictures.fetch(whole).jpeg[40:80] not in player.all_heard


def test_quick_lifts_share_one_copy_which_takes_the_old_ones_place():
    gm, player, canvas, _ = pictured()
    gm.tap("Lift fog", AT_LAIR, "row 8, column 6")
    assert (len(canvas.asked), canvas.wakes[-1]) == (1, PAUSE_SECONDS)
    assert player.live.map_picture(gm.live.table.fight) == canvas.id_with(2)
    canvas.now += PAUSE_SECONDS
    gm.wait()
    assert canvas.asked[1:] == [[]]
    assert list(player.app.store.pictures.stubs.ids()) == [canvas.id_with(0)]


def test_a_copy_that_shows_what_is_now_under_fog_goes_to_no_latecomer():
    gm, _, canvas, _ = pictured()
    gm.tap("Fog", "row 4, column 4")
    late = join(gm, archive=MemoryArchive())
    assert list(late.app.store.pictures.stubs.ids()) == []
    canvas.now += PAUSE_SECONDS
    gm.wait()
    assert list(late.app.store.pictures.stubs.ids()) == [canvas.id_with(3)]


def test_no_picture_is_sent_if_no_copy_can_be_drawn():
    gm, player = mapped()
    give(gm, commands.SetMapPicture(stored(gm.app)))
    assert "jpeg" not in player.all_heard
    assert "picture-" not in player.all_heard


def test_a_picture_that_is_added_to_a_fight_with_no_fog_comes_under_fog():
    gm, player = mapped()
    canvas = Canvas(gm)
    gm.tap("Lift fog", "Lift all of the fog")
    give(gm, commands.SetMapPicture(stored(gm.app, width=600, height=800)))
    assert [len(each) for each in canvas.asked] == [48]
    assert list(player.app.store.pictures.stubs.ids()) == [canvas.id_with(48)]
    assert [each["profile"]["name"] for each in sent_foes(player)] == ["Bandit"]
    assert player.find(AT_LAIR).name == f"{AT_LAIR}, Fog"
    gm.tap("Lift all of the fog")
    assert player.find(AT_LAIR).name == f"{AT_LAIR}, Trapdoor, Bandit"


def test_a_picture_that_is_added_before_the_fight_needs_no_lifting():
    gm = open_table(Broker(), "avatar", archive=MemoryArchive()).go("#/combat").tap("New Avatar")
    fight = gm.app.view.route.part(1)
    gm.run(call(encounters.command, fight, commands.SetMapPicture(stored(gm.app))))
    assert gm.app.store.encounters.get(fight).map.fog == frozenset()
