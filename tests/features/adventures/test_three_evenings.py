"""Each adventure over three evenings a week apart, with every device held to a paper record."""

from support.adventures import tap_in
from support.copies import on_sheet, write_journal
from support.friends import Friends
from support.notebook import titles, write
from support.paper import PaperSheet
from support.sessions import recap


def spend(device, coins, name=""):
    return on_sheet(device, name).tap("Purse").type("How many coins", str(coins)).tap("Spend")


def give(gm, loot, *taps):
    return gm.go("#/table").tap("Give…").type("Coins and things", loot).tap(*taps, "Give it")


def test_the_borrowed_river():
    nessa, dorrun = PaperSheet(16, level=3), PaperSheet(16, level=3)
    friends = Friends("Avatar", Nessa=nessa, Dorrun=dorrun)
    laptop, gm, television = friends.laptop, friends.tablet, friends.television
    nessas, dorruns = friends.phones.values()

    # The first evening: the ford and the gate, at a live table.
    assert "Tablet. Run the table here The party" in laptop.go("#/table").text()
    gm.tap("Turn to The Dry Ford")
    tap_in(gm, "A warrant", "Show to the table")
    tap_in(gm.tap("Take it down"), "Cracks in the dam", "Start the track")
    give(gm, "21 coins, 4 torches")
    dorrun.coins, nessa.coins = 11, 10
    dorrun.things["torches"] = nessa.things["torches"] = 2
    on_sheet(nessas).tap("2 torches", "Hand to Dorrun")
    nessa.hand(dorrun, "torches")
    tap_in(gm.tap("Turn to The Gorge Gate"), "Climbing the Falls", "Ask for this roll")
    gm.rolling(3).tap("Ask them")
    nessas.rolling(2).tap("Roll Athletics")
    dorruns.rolling(8).tap("Roll Athletics")
    nessa.wounds += 3
    friends.compare(laptop)
    friends.go_home()

    # At home, everyone changes something, and nobody has a signal.
    spend(nessas, 4).submit("Add coins or things", "a rope")
    nessa.coins, nessa.things["a rope"] = nessa.coins - 4, 1
    write_journal(spend(dorruns, 1), "The sergeant read it twice.")
    dorrun.coins -= 1
    give(write(laptop, "# The Warden's ledger"), "6 coins each", "A level")
    nessa.coins, dorrun.coins = nessa.coins + 6, dorrun.coins + 6
    give(gm, "a chart", "Dorrun")
    dorrun.things["a chart"] = 1

    friends.meet()
    friends.compare()
    on_sheet(dorruns).tap("Level 4 is waiting", "Take level 4")
    dorruns.tap("Perception 3", "Dodge 2", "Next", "Earthbending Expertise", "Done")
    dorrun.level, dorrun.full_health = 4, 18
    assert "Level 4 is waiting" not in dorruns.text()

    # The second evening: the broker goes down, so the Kettle and the fight are called out.
    friends.broker.stop()
    tap_in(gm.tap("Turn to The Kettle"), "Stones and spray", "Ask for this roll")
    gm.rolling(2).tap("Ask them")
    gm.tap("Total of Nessa", "12", "Total of Dorrun", "4")
    on_sheet(dorruns).tap("Health", "Other damage", "2", "Add a condition", "Dazzled")
    assert "No broker" in television.text()
    assert "Your sheet" not in television.text()
    dorrun.wounds, dorrun.conditions = 2, {"Dazzled"}  # entered on both sides, and counted once
    gm.tap("Turn to Silver and Mud", "The Diggers Collect", "Open it with the party")
    on_sheet(nessas).rolling(10).tap("Roll initiative")
    dorruns.rolling(9).tap("Roll initiative")
    dorrun.conditions = set()  # that check used it up
    gm.tap("Nessa Vey asked", "13", "Dorrun Hale asked", "10")
    gm.rolling(1, 1, 1, 1).tap("Start the fight")
    gm.tap("Call it out", "Attack", "Digger 1", "5", "Next turn", "Call it out", "Next turn")
    gm.rolling(9, 4).tap("Attack", "Nessa", "Dodge", "Apply")
    nessas.tap("Health", "4")
    nessa.wounds += 4 - 1  # less her Armor
    on_sheet(dorruns).tap("a chart", "Hand to Nessa")
    on_sheet(gm, "Dorrun").tap("a chart", "Hand to Nessa")
    dorrun.hand(nessa, "a chart")
    friends.go_home()
    friends.broker.start()

    # They stopped in the midst of the fight. Dorrun's player loses the phone.
    on_sheet(nessas).tap("Level 4 is waiting", "Take level 4", "Next", "Done")
    nessa.level, nessa.full_health = 4, 18
    give(laptop, "-3 coins", "Nessa")
    nessa.coins -= 3
    friends.lose_the_phone_of("Dorrun")
    friends.meet()
    dorruns = friends.replace_the_phone_of("Dorrun")
    friends.compare()

    # The third evening: the rest of the fight, live again, and the ending.
    gm.tap("Guest", "Remove this device", "The Diggers Collect Back")
    gm.tap("13 Nessa", "Live", "Close", "10 Dorrun", "Live", "Close", "Next turn")
    gm.rolling(9, 2).tap("Attack", "Dorrun")
    dorruns.tap("Dodge")
    dorrun.wounds += 2 + 1 - 1  # the die and the shovel, less his Armor
    gm.tap("Next turn", "Next turn", "Next turn")
    nessas.go("#/table").rolling(9, 4).tap("Staff", "Digger 1")
    gm.tap("Dodge")
    friends.compare()
    gm.tap("Encounter menu", "End the fight")
    gm.tap("Give the loot", "Give it").go("#/table").tap("Turn to The River Comes Home")
    gm.tap("Give the loot", "Give it")
    nessa.coins, dorrun.coins = nessa.coins + 6 + 20, dorrun.coins + 6 + 20
    dorrun.things.update(["a forged heron seal", "a ferry pass for life"])
    friends.compare()
    gm.tap("Give…", "Night's sleep", "Give it")
    nessa.wounds = dorrun.wounds = 0
    friends.compare(laptop.signal(True))
    assert titles(gm)[-1] == "The Warden's ledger"
    assert "The sergeant read it twice." in on_sheet(dorruns).text()
    for each in (gm, laptop, nessas, dorruns):
        ((fight, chart),) = recap(each, "2026-01-08")
        assert fight.endswith("fought Brack and three Diggers. The fight was not over yet.")
        assert chart == "Dorrun Hale handed Nessa Vey a chart."


def test_old_mother_is_missing():
    brenna, corvin = PaperSheet(16, tokens=3), PaperSheet(14, tokens=3)
    friends = Friends("Tankards", Brenna=brenna, Corvin=corvin)
    laptop, gm = friends.laptop, friends.tablet
    brennas, corvins = friends.phones.values()

    # The first evening: the inn and the fen, at a live table.
    gm.tap("Turn to The Leaning Eel", "Gudrun Tapp", "Bring into the scene", "Close")
    corvins.tap("Gudrun Tapp").type("Against their", "resist")
    assert "Success" in corvins.rolling(6, 5).tap("Persuasion").said
    gm.tap("Give the loot", "Give it")
    brenna.things["a bag of salt"] = 1
    tap_in(gm, "The smell of bread", "Start the track").tap("Gudrun Tapp", "Leave the scene")
    tap_in(gm.tap("Turn to Across Sallow Fen"), "Over the posts", "Ask for this roll")
    gm.tap("Ask them")
    brennas.rolling(2, 2).tap("Roll Avoid")
    corvins.rolling(5, 5).tap("Roll Avoid")
    brenna.wounds += 9 - (2 + 2 + 1)  # what she failed by
    friends.compare(laptop)
    friends.go_home()

    # The GM had forgotten the spoon, and gives it on both devices. The laptop adds levels.
    for each in (gm, laptop):
        each.go("#/table").tap("Give the loot", "Give it")
    brenna.things["a drowned pedlar's silver spoon"] = 1
    on_sheet(gm, "Brenna").tap("a drowned pedlar's", "Hand to Corvin")
    brenna.hand(corvin, "a drowned pedlar's silver spoon")
    laptop.go("#/campaign/edit/budget").tap("Levels")
    give(laptop, "8 coins each")
    brenna.coins = corvin.coins = 8
    on_sheet(corvins).submit("Add coins or things", "5 coins, 3 lockpicks")
    corvin.coins, corvin.things["lockpicks"] = corvin.coins + 5, 3
    on_sheet(brennas).rolling(1).tap("Wounds tended")
    brenna.wounds -= 1

    friends.meet()
    friends.compare()
    assert "What changed for you Revision 1 Budget: levels" in brennas.text()
    ((gifts,),) = recap(gm, "2026-01-04")
    assert gifts.count("silver spoon") == 2  # given once, and handed on
    assert "2 ×" not in gifts

    # The second evening is called out: the pub has no signal, and the table is closed again.
    friends.go_offline()
    tap_in(gm.go("#/table").tap("Turn to The Mill"), "The fumes", "Ask for this roll")
    gm.tap("Take their totals", "Total of Brenna", "12", "Total of Corvin", "5")
    corvin.conditions = {"Shaken"}
    on_sheet(brennas).tap("Lower Character Tokens")
    on_sheet(gm, "Brenna").tap("Lower Character Tokens")
    brenna.tokens -= 1
    gm.go("#/table").tap("Health of Corvin", "Other damage", "3")
    corvin.wounds += 3
    gm.tap("Health of Brenna", "Other damage", "2")
    brennas.tap("Health", "Other damage", "2")
    brenna.wounds += 2
    give(gm, "", "A level")
    friends.go_home()

    # Corvin's player loses the phone, which never heard of that evening.
    friends.lose_the_phone_of("Corvin")
    friends.meet()
    corvins = friends.replace_the_phone_of("Corvin")
    friends.compare()

    # The third evening: the fight and the ending, at a live table.
    gm.tap("Turn to She Rises", "Forty Sacks Later", "Open it with the party", "Start the fight")
    gm.rolling(*[1, 2] * 9)
    brennas.rolling(5, 5).tap("Roll Reflexes")
    corvins.rolling(4, 4).tap("Roll Reflexes")
    corvin.conditions = set()  # that roll used it up
    brennas.rolling(5, 4, 3).tap("Broadsword", "Dollop 1")
    gm.rolling(2, 2).tap("Stop asking me")
    brennas.tap("End turn")
    corvins.tap("End turn")
    gm.rolling(6, 5, 4).tap("Attack", "Corvin")
    corvins.rolling(1, 2).tap("Roll Defense")
    corvin.wounds += 4 - 1  # less his Armor
    friends.compare()
    on_sheet(brennas).tap("a bag of salt", "Remove")
    del brenna.things["a bag of salt"]
    gm.tap("Health of Old Mother", "6", "Encounter menu", "End the fight")
    gm.tap("Give the loot", "Give it").go("#/table").tap("Turn to Last Orders")
    brenna.coins, corvin.coins = brenna.coins + 5, corvin.coins + 4
    brenna.things["a spoonful of Old Mother"] = 1
    tap_in(gm, "Gudrun's thanks", "Give the loot").tap("Give it")
    brenna.coins, corvin.coins = brenna.coins + 15, corvin.coins + 15
    brenna.things["a tankard that is always filled free at the Eel"] = 1
    tap_in(gm, "For the tale", "Give the loot").tap("Give it")
    brenna.tokens, corvin.tokens = brenna.tokens + 1, corvin.tokens + 1
    on_sheet(corvins).tap("Purse").type("How many coins", "12").tap("Hand to Brenna")
    corvin.hand(brenna, coins=12)
    corvins.tap("Level 2 is waiting", "Take level 2", "Choose for me", "Done")
    corvin.level = 2
    friends.compare(laptop.signal(True))
