"""Each campaign has its own log."""

from dataclasses import replace

from support.live import seated
from support.user import User
from tankards.app.handlers import campaign_edits, campaigns
from tankards.app.taps import call


def rolls_in(user, campaign):
    return user.go(f"#/join/{campaign}").go("#/roll").text("log")


def test_f52_a_roll_shows_only_in_the_campaign_in_which_it_was_made():
    user = User("#/characters").tap("Nessa").rolling(5).tap("Perception")
    user.go("#/join/tankards").go("#/characters").tap("Brenna").rolling(2, 3).tap("Broadsword")
    for campaign, own, other in (("avatar", "Nessa", "Brenna"), ("tankards", "Brenna", "Nessa")):
        assert (own in rolls_in(user, campaign), other in rolls_in(user, campaign)) == (True, False)


def test_a_character_takes_its_rolls_into_a_starters_copy():
    user = User("#/characters").tap("Nessa").rolling(5).tap("Perception")
    avatar = campaigns.active(user.app)
    user.run(call(campaign_edits.save, replace(avatar, note="Ours"), "Edit"))
    assert campaigns.active(user.app).based_on == "avatar"
    assert "Nessa Vey" in user.go("#/roll").text("log")


def test_an_entry_that_names_no_campaign_goes_by_its_character():
    user = User("#/characters").tap("Nessa").rolling(5).tap("Perception")
    chunks = user.app.store.log.chunks
    chunks.put("0", tuple(replace(each, campaign="") for each in chunks.get("0")))
    assert ["Nessa" in rolls_in(user, each) for each in ("avatar", "tankards")] == [True, False]


def test_a_tables_roll_goes_into_its_campaigns_log_while_another_is_looked_at():
    gm, nessa, dorrun = seated("avatar", "Nessa", "Dorrun")
    for device in (gm, dorrun):
        device.go("#/join/tankards")
    nessa.rolling(5).tap("Perception")
    for device in (gm, dorrun):
        assert "Nessa" not in device.go("#/roll").text("log")
        assert "Nessa Vey: Perception" in device.go("#/table").text(
            "main" if device is gm else "log"
        )
