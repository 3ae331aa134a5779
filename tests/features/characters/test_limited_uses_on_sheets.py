"""S5 as players and a GM meet it on the screen."""

from support.campaigns import gm
from support.copies import Clock, character_on, on_sheet, send
from support.live import combatant, fighting
from support.user import User
from tankards.app.handlers import campaigns
from tankards.mechanics.limited_uses import Per, Uses

TENDED = "Used up: Wounds tended works once between fights."


def hurt_brenna():
    return User("#/characters").tap("Brenna", "Health", "Other damage", "9")


def test_a_rest_that_is_used_up_is_closed_until_undone_allowed_or_a_fight_has_ended():
    user = hurt_brenna()
    for way_back in ("Undo", "Allow again", "A fight has ended"):
        assert user.rolling(1).tap("Wounds tended").disabled_reason("Wounds tended") == TENDED
        assert user.tap(way_back).disabled_reason("Wounds tended") is None
        assert "Uses spent" not in user.text()


def test_a_rest_for_everyone_passes_over_whoever_has_used_it_up():
    user = hurt_brenna().rolling(1).tap("Wounds tended").go("#/characters").tap("Corvin")
    user.go("#/party").tap("I am the GM", "Give…", "Wounds tended", "Give it")
    assert user.message == "Wounds tended for everyone but Brenna Oakhand."
    reason = user.tap("Give…", "Wounds tended").disabled_reason("Give it")
    assert reason == f"{TENDED} Each sheet can allow it again."


def test_a_sheet_says_on_whom_a_trick_is_used_up_until_a_rest():
    user = User("#/characters").tap("Maren").rolling(7).tap("Soothe", "Confirm", "Me")
    assert "Once for each target between rests: used up on Maren Tull" in user.find("Soothe").text
    user.rolling(7).tap("Soothe", "Confirm")
    assert user.disabled_reason("Me").startswith("Used up: Soothe")
    assert "used up" not in user.tap("Done", "Short rest").text()


def test_a_live_players_use_is_counted_on_both_devices_and_the_gm_can_allow_it_again():
    table, maren = fighting("avatar", ["Maren"], ["Bandit"], [(9,), (1,)])
    maren.rolling(7).tap("Soothe", "Confirm", "Maren Tull")
    counts = combatant(table, "Maren Tull").vitals.use_counts
    assert [(each.of, each.times) for each in counts] == [("soothe", 1)]
    assert maren.app.store.characters.all()[0].vitals.use_counts == counts
    table.tap(f"{combatant(table, 'Maren Tull').turn.count} Maren", "Allow again")
    assert maren.app.store.characters.all()[0].vitals.use_counts == ()


def test_a_gm_limits_a_trick_in_the_editor():
    user = gm("#/campaign/tricks/gust")
    user.tap("Limited uses of Gust", "Raise Uses of Gust", "Between rests", "For each target")
    assert "Twice for each target between rests" in user.text()
    assert campaigns.find(user.app, "road").tricks_by_id["gust"].uses == Uses(2, Per.REST, True)


def test_uses_merge_so_that_one_entered_on_both_devices_counts_once_and_a_rest_returns_it():
    clock = Clock()
    player, table = User("#/characters", clock=clock).tap("Brenna"), User(clock=clock)
    send(player, table)
    for each in (player, table):
        on_sheet(each).tap("Wounds tended")
    send(player, table)
    assert [each.times for each in character_on(table).vitals.use_counts] == [1]
    assert "Use that" not in on_sheet(table).text()
    send(on_sheet(table).tap("Night at an inn"), player)
    assert character_on(player).vitals.use_counts == ()
