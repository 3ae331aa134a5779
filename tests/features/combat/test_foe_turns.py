"""A foe's turn in few taps: the suggested turn, its card's buttons, and what is remembered."""

from dataclasses import replace
from functools import partial
from random import Random

import pytest

from support.table import new_app
from support.user import User
from tankards.app.taps import call
from tankards.features.combat import encounters
from tankards.mechanics.conditions import ActiveCondition
from tankards.mechanics.dice import FairDice
from tankards.mechanics.limited_uses import Uses
from tankards.mechanics.position import Square
from tankards.mechanics.turns import Turn
from tankards.model.character.edits import SetListed
from tankards.model.encounter import commands
from tankards.model.encounter.new_combatants import from_profile
from tankards.model.encounter.waiting import defenders
from tankards.model.invariants import broken_invariants
from tankards.model.simulation import suggestion
from tankards.model.turn.vitals_commands import AddCondition
from tankards.ui import undoing


def started(foe, *players, game="avatar"):
    """The GM of a fight in which the foe acts first. The players call their totals out."""
    gm = User(f"#/join/{game}").go("#/campaign").tap("I am the GM").go("#/combat")
    gm.tap("New Avatar" if game == "avatar" else "New Tankards", "Add combatants", foe)
    gm.tap("Ready characters", *players, "Close")
    give(gm, *(commands.CallTotal(who(gm, each).id, 1) for each in players))
    return gm.rolling(*([9] if game == "avatar" else [5, 6])).tap("Start the fight")


def fight(gm):
    return gm.app.store.encounters.get(gm.app.view.route.part(1))


def who(gm, name):
    return next(each for each in fight(gm).combatants if each.name.startswith(name))


def give(gm, *given):
    gm.run(call(encounters.command, fight(gm).id, *given))
    assert gm.app.view.message is None
    return gm


def suggested(gm):
    lines = [each.text for each in gm.controls("button") if each.name.startswith("Suggested")]
    return lines[0] if lines else None


def moves(gm):
    cards = (it for it in gm.region("main").walk() if it.attributes.get("class") == "foe-moves")
    return [button.children[0].children[0].text for card in cards for button in card.children]


def on_map(gm, **columns):
    placed = (commands.MoveTo(who(gm, name).id, Square(x, 0)) for name, x in columns.items())
    return give(gm, commands.SetOption("mapped", True), commands.SetMapSize(12, 3), *placed)


def test_a_bandits_whole_turn_is_two_taps_and_one_undo():
    gm = started("Bandit", "Tavi")
    before = fight(gm)
    assert suggested(gm) == "Club at Tavi Orsk"
    gm.rolling(9).tap("Suggested turn")
    assert "How does Tavi Orsk defend?" in gm.text()
    gm.rolling(9, 4).tap("Dodge")
    assert (who(gm, "Tavi").vitals.wounds, fight(gm).acting.name) == (4, "Tavi Orsk")
    assert "Buildup" in gm.text("tray")
    gm.tap("Undo: Bandit's turn")
    assert fight(gm) == before
    assert who(gm.tap("Redo"), "Tavi").vitals.wounds == 4


def test_a_tankards_foe_waits_for_the_called_defense_total():
    gm = started("Cutthroat", "Corvin", game="tankards")
    before = fight(gm)
    assert suggested(gm) == "Cudgel at Corvin Quick"
    gm.rolling(5, 6, 4).tap("Suggested turn", "3")
    assert (who(gm, "Corvin").vitals.wounds, fight(gm).acting.name) == (3, "Corvin Quick")
    assert fight(gm.tap("Undo")) == before


def test_two_tricks_are_bought_and_accepted_with_a_stop_for_each_defence():
    gm = started("Hired Torch", "Tavi")
    assert suggested(gm) == "Dazzle, then Cinder Dart at Tavi Orsk"
    before = fight(gm)
    gm.rolling(9).tap("Suggested turn")
    assert who(gm, "Hired").turn.move.spending.bought == ("brighter", "brighter")
    gm.rolling(10, 9).tap("Dodge")
    assert gm.text().startswith("Hired Torch: Cinder Dart")
    gm.rolling(10).tap("Dodge")
    assert len({each.move for each in gm.app.store.log.newest_first() if each.move}) == 2
    assert (who(gm, "Tavi").vitals.wounds > 0, fight(gm).acting.name) == (True, "Tavi Orsk")
    assert fight(gm.tap("Undo")) == before


def test_a_failed_trick_ends_the_turn_and_shows_its_dice():
    gm = started("Hired Torch", "Tavi").rolling(*[1] * 9).tap("Suggested turn")
    assert (fight(gm).acting.name, fight(gm).plan) == ("Tavi Orsk", None)
    assert "Cinder Dart" in gm.text("tray")


def test_the_turn_goes_on_after_a_reload_and_is_still_one_undo():
    gm = started("Bandit", "Tavi")
    before = fight(gm)
    gm.rolling(9).tap("Suggested turn").pause()
    again = User(str(gm.app.view.route), new_app(backend=gm.app.store.backend))
    assert fight(again.rolling(9, 4).tap("Dodge")).acting.name == "Tavi Orsk"
    assert fight(again.tap("Undo")) == before


def test_physical_dice_are_asked_for_one_by_one():
    gm = started("Bandit", "Tavi").tap("My own dice", "Suggested turn", "9", "Dodge", "9", "4")
    assert (who(gm, "Tavi").vitals.wounds, fight(gm).acting.name) == (4, "Tavi Orsk")


def test_cancelling_the_attack_gives_the_turn_back():
    gm = started("Bandit", "Tavi").rolling(9).tap("Suggested turn", "Cancel it")
    assert (fight(gm).acting.name, fight(gm).plan, suggested(gm)) == ("Bandit", None, None)


def test_the_turn_waits_for_a_gm_who_adjusts_each_hit():
    gm = give(started("Bandit", "Tavi"), commands.SetOption("confirms_hits", True))
    gm.rolling(9, 9, 4).tap("Suggested turn", "Dodge", "Lower Damage", "Apply")
    assert (who(gm, "Tavi").vitals.wounds, fight(gm).acting.name) == (3, "Tavi Orsk")


def test_the_line_says_what_comes_first():
    gm = started("Bandit", "Tavi")
    prone = next(each for each in gm.app.hosted["avatar"].conditions if each.name == "Prone")
    give(gm, commands.ChangeVitals(who(gm, "Bandit").id, AddCondition(ActiveCondition(prone))))
    assert suggested(gm) == "Get up, then Club at Tavi Orsk"
    assert who(gm.tap("Suggested turn"), "Bandit").vitals.conditions == ()


@pytest.mark.parametrize(
    ("tavi", "nessa", "line"),
    [(0, 7, "Club at Tavi Orsk"), (7, 2, "Sling at Nessa Vey"), (6, 7, None)],
)
def test_a_weapon_is_suggested_only_in_reach(tavi, nessa, line):
    gm = on_map(started("Bandit", "Tavi", "Nessa"), Bandit=0, Tavi=tavi, Nessa=nessa)
    assert suggested(gm) == line


def test_a_trick_buys_the_range_that_it_needs():
    gm = on_map(started("Hired Torch", "Tavi"), Hired=0, Tavi=2).rolling(9).tap("Suggested turn")
    assert who(gm, "Hired").turn.move.effect.attack.reach >= 2
    assert suggested(on_map(gm.tap("Undo"), Tavi=11)) is None


def test_nobody_hidden_is_a_target_and_a_hidden_foe_is_said_to_show_itself():
    gm = started("Bandit", "Tavi", "Nessa")
    for hidden, seen in (("Tavi", "Nessa Vey"), ("Nessa", "Tavi Orsk")):
        give(gm, commands.Mark(who(gm, hidden).id, "hidden", True))
        assert suggested(gm) == f"Club at {seen}"
        gm.tap("Undo")
    give(gm, commands.Mark(who(gm, "Bandit").id, "hidden", True))
    assert suggested(gm).endswith(", out of hiding")


def test_a_screen_that_players_can_see_has_no_suggestion_and_no_buttons():
    gm = started("Hired Torch", "Tavi").tap("Encounter menu", "Players can see this", "Close")
    assert (suggested(gm), moves(gm)) == (None, [])
    assert "Cinder Dart" not in "".join(gm.html.values())


def test_a_tap_that_leaves_the_fight_as_it_is_weighs_nothing(monkeypatch):
    gm = started("Hired Torch", "Tavi")
    monkeypatch.setattr(suggestion, "tactics_of", None)
    assert suggested(gm.tap("Encounter menu", "Close")) == "Dazzle, then Cinder Dart at Tavi Orsk"


def test_a_foes_trick_is_four_taps_from_its_card():
    gm = started("Hired Torch", "Tavi")
    assert (moves(gm)[0], "Fists" in moves(gm)) == ("Cinder Dart", True)
    gm.rolling(9, 10).tap("Cinder Dart", "Tavi", "Take the best", "Dodge")
    assert who(gm, "Tavi").vitals.wounds > 0
    assert (fight(gm).acting.name, fight(gm).plan) == ("Hired Torch", None)


def test_a_trick_that_has_landed_outlasts_the_feat_that_gave_it():
    gm = started("Hired Torch", "Tavi").rolling(9, 10).tap("Cinder Dart", "Tavi")
    torch = who(gm, "Hired Torch")
    edits = (SetListed("feats", each, False) for each in torch.profile.feats)
    gm.run(
        call(
            encounters.command, fight(gm).id, *(commands.EditProfile(torch.id, it) for it in edits)
        )
    )
    assert who(gm, "Hired Torch").profile.feats == ()
    assert "Cinder Dart" in gm.text()
    gm.tap("Confirm", "Dodge")
    assert who(gm, "Tavi").vitals.wounds == 3


def test_a_miss_from_the_card_is_retried():
    gm = started("Hired Torch", "Tavi").rolling(9, 1, 10)
    gm.tap("Cinder Dart", "Tavi", "Confirm", "Dodge")
    assert ("retry 1" in gm.said, who(gm, "Tavi").vitals.wounds) == (True, 3)


def test_a_trick_that_is_used_up_is_not_suggested():
    gm = started("Hired Torch", "Tavi")
    campaign = gm.app.hosted["avatar"]
    once = tuple(replace(it, uses=Uses(1)) if it.id == "dazzle" else it for it in campaign.tricks)
    gm.app.hosted["avatar"] = replace(campaign, tricks=once)
    gm.rolling(9, 10).tap("Dazzle", "Tavi", "Confirm", "Dodge", "Next turn", "Next turn")
    assert (suggested(gm), moves(gm)[-1]) == ("Cinder Dart at Tavi Orsk", "Dazzle")


def test_the_best_button_follows_the_distance():
    gm = started("Bandit", "Tavi")
    assert moves(gm) == ["Club", "Sling"]
    assert moves(on_map(gm, Bandit=0, Tavi=2)) == ["Sling", "Club"]


def test_the_last_purchase_is_repeated_as_far_as_the_dice_go():
    gm = started("Hired Torch", "Tavi").rolling(9)
    gm.tap("Cinder Dart", "Tavi", "Buy Farther", "Set Hotter", "2", "Confirm", "Cancel")
    gm.tap("Next turn", "Next turn").rolling(1, 9).tap("Cinder Dart", "Tavi", "Buy Set alight")
    assert gm.find("Same as last time").text == "Same as last time Hotter, Farther"
    gm.tap("Same as last time", "Same as last time")
    bought = who(gm, "Hired").turn.move.spending.purchases
    assert [(each.name, times) for each, times in bought] == [("Hotter", 1), ("Farther", 1)]


def test_a_sheets_spender_repeats_the_last_purchase_too():
    player = User("#/join/avatar").tap("Dorrun").rolling(9, 9)
    player.tap("Stone Shot", "Buy Farther", "Buy Heavier", "Confirm", "Cancel")
    assert player.tap("Stone Shot", "Same as last time").text("bar").startswith("4 damage, reach 2")


def test_stop_asking_me_lasts_to_the_next_fight_and_can_be_taken_back():
    gm = started("Bandit", "Tavi").tap("Next turn", "Attack", "Bandit", "Compare their total")
    assert "Announced total" in gm.tap("Stop asking me").text()
    gm.tap("1", "Encounter menu", "End the fight", "Run again")
    give(gm, commands.CallTotal(who(gm, "Tavi").id, 20)).rolling(1).tap("Start the fight")
    assert "How does" not in gm.tap("Attack", "Bandit", "Compare their total").text()
    gm.tap("1", "Encounter menu", "Ask me how foes defend", "Close")
    assert "How does Bandit defend?" in gm.tap("Attack", "Bandit", "Compare their total").text()


@pytest.mark.parametrize("taps", [("Other", "Soothe"), ("Attack", "Stinging Jet")])
def test_a_called_out_trick_can_fail_which_uses_nothing_up(taps):
    gm = started("Bandit", "Maren").tap("Next turn")
    before = fight(gm).combatants
    gm.tap(*taps, "It fails")
    assert fight(gm).combatants == before
    (entry, *_) = gm.app.store.log.newest_first()
    assert entry.result.text.startswith(f"Fails {taps[1]}: no die meets DC ")


@pytest.mark.parametrize("game", ["avatar", "tankards"])
def test_every_foes_suggested_turn_ends_and_is_one_undo(game):
    gm = User(f"#/join/{game}").go("#/campaign").tap("I am the GM")
    app, campaign, random = gm.app, gm.app.hosted[game], Random(1)
    app.dice, taken = FairDice(random), 0
    for foe in campaign.foes:
        app.run(call(encounters.create, game))
        profiles = [(foe, True), *((each, False) for each in campaign.characters[:2])]
        joining = [replace(from_profile(it, foe=is_foe), turn=Turn()) for it, is_foe in profiles]
        quietly = partial(encounters.command, app, fight(gm).id)
        quietly(commands.Join(tuple(joining)), commands.StartRound())
        while not fight(gm).acting.foe:
            quietly(commands.NextTurn())
        before = fight(gm)
        app.run(call(encounters.take_plan, before.id, suggestion.advice_for(before, campaign).plan))
        while asked := defenders(fight(gm)):
            quietly(commands.ChooseDefence(before.acting.id, asked[0].id, "dodge"))
        assert (fight(gm).plan, list(broken_invariants(fight(gm)))) == (None, []), foe.name
        has_won = len(fight(gm).standing) == 1
        assert (fight(gm).round == before.round) == has_won, foe.name
        app.run(call(undoing.undo))
        taken += fight(gm) == before
    assert taken == len(campaign.foes)
