from support.thumb import Thumb


def own_dice(route="#/roll"):
    return Thumb(route).tap("My own dice")


def asked(thumb):
    asking = thumb.app.view.asking
    return asking.whose, asking.why, asking.sides


def test_each_die_is_asked_for_by_whose_it_is_and_why():
    thumb = own_dice("#/tricks").tap("Attempt Wallrun")
    assert asked(thumb) == ("Nessa Vey", "Trick Die 1 of 3", 10)
    assert asked(thumb.tap("3")) == ("Nessa Vey", "Trick Die 2 of 3", 10)
    assert asked(thumb.tap("10")) == ("Nessa Vey", "Trick Die 2 of 3 explodes", 10)
    assert thumb.app.store.characters.all() == []
    assert thumb.tap("10", "1").said == (
        "Nessa Vey: Wallrun. DC 4, 3 dice: rolled 3, 19 (10, 10, 1 exploding). Success, 1 upgrade."
    )


def test_a_wrong_face_is_taken_back_and_the_app_can_roll_one():
    thumb = own_dice().rolling(4).tap("Standard", "6", "Take one back", "2", "Roll it for me")
    assert thumb.said == "Standard Roll. 2 + 4 = 6."


def test_a_roll_that_is_put_away_keeps_its_options_and_logs_nothing():
    thumb = own_dice("#/characters").tap("Brenna", "Raise Modifier", "Melee", "3", "Close")
    assert list(thumb.app.store.log.newest_first()) == []
    assert (
        thumb.tap("Melee", "1", "2").said
        == "Brenna Oakhand: Melee. 1 + 2 + 4 Melee + 1 modifier = 8."
    )


def test_a_big_die_is_typed_and_a_face_it_lacks_is_refused():
    thumb = own_dice().submit("Dice expression", "d100+1").submit("Face", "101")
    assert thumb.message == "A d100 shows a number from 1 to 100."
    assert thumb.submit("Face", " 42 ").said == "1d100+1. 42 + 1 = 43."
