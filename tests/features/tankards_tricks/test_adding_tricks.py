"""S7: giving a Tankards and Broadswords campaign Tricks and levels, and going without them."""

import re
from dataclasses import replace
from random import Random

import pytest

from support.arena import FENCER, tavern_with_tricks
from support.campaigns import PACK, SWAGGER, SWAGGERING, gm, receive
from support.live import Broker, join, open_table
from support.table import AVATAR, TANKARDS
from tankards.app.handlers import campaigns, characters
from tankards.mechanics import FairDice
from tankards.model.character.tallies import Counted, left_of, tallies
from tankards.model.content.campaign import outline_of
from tankards.model.content.lookup import Content
from tankards.model.content.pack import merged, pack_of
from tankards.model.content.sheet import Sheet
from tankards.model.making.chooser import Chooser
from tankards.model.making.options import starting_profile
from tankards.storage.exchange.campaign_file import read_file, write_file

SITE = (AVATAR, TANKARDS, PACK, SWAGGER)
OF_TRICKS = (
    r"(?<!Tankards & )\bTricks?\b|\b[Ff]eats?\b|\b[Ll]evels?\b|\b[Aa]dvantages?\b|\bpools?\b"
)
OF_AVATAR = r"Primary|Secondary|Side action|Buildup|[Rr]etr(y|ies)|[Ii]nitiative|passive|Element"
OLD_FILE = """
format = {}
id = "old"
name = "Old"
game = "tankards"
skills = [{{ id = "melee", name = "Melee" }}]
feats = [{{ id = "f", name = "Fencer", skill = "melee", grants = ["t"], needs = {{ level = 4 }} }}]
tricks = [{{ id = "t", name = "Lunge", skill = "melee", dc = 4, attack = {{ damage = 5 }} }}]
characters = [{{ id = "ada", name = "Ada", ranks = {{ melee = 2 }}, feats = ["f"] }}]
"""


def playing(hosted=SITE, campaign="tankards"):
    user = gm(f"#/join/{campaign}", hosted)
    user.app.dice = FairDice(Random(1))
    return user


def shown(user):
    """All that the page says, with every fold open, and the names of its controls."""
    while folds := [it for it in user.controls("button") if is_closed_fold(it)]:
        user.press(folds[0])
    names = (each.name for each in user.controls("button", "input", "select", "option"))
    return " ".join([*(user.text(each) for each in ("main", "bar", "dialog", "tray")), *names])


def is_closed_fold(control):
    """The Roll screen folds the other game's dice away, and they stay so."""
    is_closed = control.attributes.get("aria-expanded") == "false"
    return is_closed and not re.match("Avatar|d20|Other campaigns|What you can", control.name)


def every_screen(user):
    """Yield the name and the words of each screen of the active campaign."""
    campaign = campaigns.active(user.app)
    ready = campaign.characters[0]
    sheet = str(user.go("#/characters").tap(ready.name).app.view.route)
    routes = [sheet, f"{sheet}/edit", "#/party", "#/menu", "#/sessions", "#/notebook"]
    routes += [f"#/characters/new/{campaign.id}/{it}" for it in ("", "skills", "feats", "focuses")]
    routes += [f"#/characters/new/{campaign.id}/{it}" for it in ("weapons", "edit", "monster")]
    routes += [f"#/campaign/{it}" for it in ("", "edit", "edit/budget")]
    for kind in ("skills", "feats", "tricks", "conditions", "characters", "foes", "encounters"):
        routes += [f"#/campaign/{kind}"]
        routes += [f"#/campaign/{kind}/{it.id}" for it in getattr(campaign, kind)[:1]]
    for route in routes + ["#/tricks"] * campaign.has_tricks:
        yield route, shown(user.go(route))
    user.app.device = replace(user.app.device, printing=True)
    yield "print", shown(user.go(sheet))
    user.app.device = replace(user.app.device, printing=False)
    user.go("#/combat").tap("New", "Add combatants")
    yield "adding", shown(user)
    yield "preparing", shown(user.tap(campaign.foes[0].name, ready.name, "Close"))
    yield "called totals", shown(user.tap("Start the fight"))
    user.rolling(1, 1, 6, 6).tap("Roll for them")
    yield "fight", shown(user)
    for opener in ("Attack", "Other" if campaign.has_tricks else "Move or roll", "Encounter menu"):
        yield opener, shown(user.tap(opener))
        user.tap("Close")


def traces(pattern, screens):
    found = ((name, re.search(f".{{0,40}}({pattern}).{{0,30}}", text)) for name, text in screens)
    return {name: match[0] for name, match in found if match}


def test_the_starter_has_no_tricks_or_levels_and_no_screen_speaks_of_them():
    assert (TANKARDS.has_tricks, TANKARDS.has_levels, TANKARDS.budget.feats) == (False, False, 0)
    switch = "Levels Sheets get Level up, and you can give a level to the party."
    screens = (
        (name, text.replace(switch, "").replace(" Levels ", " ") if "budget" in name else text)
        for name, text in every_screen(playing())
    )
    assert traces(OF_TRICKS, screens) == {}


def test_nor_does_a_players_phone():
    gm = open_table(Broker(), "tankards", hosted=SITE)
    player = join(gm, "Brenna", hosted=SITE)
    screens = [(it, shown(player.go(it))) for it in ("#/table", "#/campaign", "#/menu")]
    gm.go("#/combat").tap("New Tankards", "Add everyone at", "Add combatants", "Cutthroat", "Close")
    gm.tap("Start the fight").rolling(1, 1)
    screens += [("turn", shown(player.go("#/table").rolling(6, 6).tap("Roll Reflexes")))]
    assert traces(OF_TRICKS, screens) == {}


def test_with_tricks_no_screen_speaks_of_avatars_turns_though_the_file_does():
    tavern = tavern_with_tricks(shifting_counts=True)
    skills = tuple(replace(each, retries=True) for each in tavern.skills)
    tavern = replace(tavern, skills=skills, characters=(FENCER,), foes=(replace(FENCER, name="X"),))
    assert traces(OF_AVATAR, every_screen(playing((tavern,), "tavern"))) == {}


def test_the_gm_adds_the_pack_and_a_character_who_exists_takes_its_feats():
    user = playing().go("#/characters").tap("Brenna")
    sheet = str(user.app.view.route)
    user.go("#/campaign/edit").tap("Add-on packs")
    assert "The Trick Die becomes a d6 Every character, new or old, gets 3 feats" in user.text()
    assert "Court and Market" not in user.text()
    user.tap("Add Steel and Swagger").go(sheet)
    assert "Feats and Tricks: off → on" in user.text()
    assert user.find("3 feats left to choose")
    user.tap("Choose feats", "Melee 0 of 3", "Taproom Fencer", "No Gentleman")
    assert user.text("bar") == "1 feat left Done"
    user.tap("Done").rolling(3).tap("Beat and Lunge")
    assert "DC 3, 3 dice: rolled 3" in user.text()
    assert user.app.hosted["tankards"] == TANKARDS


def test_a_pack_keeps_the_trick_die_and_the_feats_that_a_campaign_has_set():
    own = replace(SWAGGERING, budget=replace(SWAGGERING.budget, feats=1))
    again = merged(own, replace(SWAGGER, trick_die=8))
    assert (again.settings.trick_die, again.budget.feats) == (6, 1)


def test_a_pack_made_from_a_campaign_names_its_game_and_its_die():
    pack = read_file(write_file(pack_of(SWAGGERING, "melee")).encode())
    assert (pack.game, pack.trick_die) == (TANKARDS.game, 6)


def test_a_pack_for_the_other_game_says_so_and_is_refused():
    user = playing().go("#/open").pick_file(write_file(SWAGGER).encode())
    assert "An add-on pack for Tankards and Broadswords, on d6 Trick Dice" in user.text()
    assert user.disabled_reason("Merge into Avatar").startswith(
        "Steel and Swagger is a pack for Tankards and Broadswords, and Avatar RPG is a campaign"
    )
    assert campaigns.active(user.tap("Merge into Tankards").app).has_tricks


def test_a_gm_can_switch_tricks_on_to_write_them_and_off_again():
    user = playing().go("#/campaign/packs").tap("Feats and Tricks", nth=-1).go("#/campaign/edit")
    assert user.find("Tricks None yet")
    assert user.find("Raise Trick Die")
    user.go("#/campaign/packs").tap("Feats and Tricks", nth=-1)
    assert not campaigns.active(user.app).has_tricks


def test_a_sheet_whose_campaign_is_gone_still_knows_that_it_had_tricks():
    assert (outline_of(SWAGGERING).has_tricks, outline_of(TANKARDS).has_tricks) == (True, False)


@pytest.mark.parametrize("version", [1, 2])
def test_an_old_file_with_feats_and_tricks_works(version):
    user = playing()
    receive(user.app, read_file(OLD_FILE.format(version).encode()))
    user.go("#/characters").tap("Ada")
    assert "needs" not in user.text()
    user.rolling(3, 10, 1, 2, 3).tap("Lunge", "Roll to hit")
    assert user.said == "Ada: Lunge. 2 + 3 + 2 Melee = 7. On a hit: 5 damage, same square."


@pytest.mark.parametrize("seed", range(8))
def test_surprise_me_takes_three_feats_that_it_has_earned(seed):
    blank = Sheet(starting_profile(SWAGGERING), Content(), SWAGGERING)
    chooser = Chooser(blank, SWAGGERING.budget, Random(seed))
    chooser.everything()
    sheet = chooser.sheet
    assert (len(sheet.feats), len(sheet.tricks), sheet.unearned) == (3, 3, ())
    assert ([it for it in tallies(sheet) if it.over], left_of(sheet, Counted.RANKS)) == ([], 0)


@pytest.mark.parametrize(
    ("campaign", "brings"),
    [(TANKARDS, "2 ranks to choose"), (SWAGGERING, "2 ranks to choose 1 feat to choose")],
)
def test_levels_can_be_switched_on_given_and_taken(campaign, brings):
    user = playing((campaign,)).go("#/characters").tap("Brenna")
    sheet = str(user.app.view.route)
    user.go("#/campaign/edit/budget").tap("Levels").go(sheet)
    assert "Warrior · Level 1" in user.text()
    assert user.tap("Level up").text().endswith(f"Level 2 brings {brings}")
    user.tap("Take level 2", "Choose for me", *["Next", "Choose for me"] * campaign.has_tricks)
    brenna = characters.sheet_of(user.tap("Done").app, characters.own(user.app)[0])
    assert (brenna.profile.level, len(brenna.feats)) == (2, 4 * campaign.has_tricks)
    assert [it for it in tallies(brenna) if it.over] == []
    assert user.go("#/party").find("Give a level")
