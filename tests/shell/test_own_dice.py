from support.user import User


def own_dice(route="#/roll"):
    return User(route).tap("My own dice")


def asked(user):
    pending_die = user.app.view.pending_die
    return pending_die.whose, pending_die.why, pending_die.sides


def test_each_die_is_asked_for_by_whose_it_is_and_why():
    user = own_dice("#/tricks").tap("Attempt Wallrun")
    assert asked(user) == ("Nessa Vey", "Trick Die 1 of 3", 10)
    assert asked(user.tap("3")) == ("Nessa Vey", "Trick Die 2 of 3", 10)
    assert asked(user.tap("10")) == ("Nessa Vey", "Trick Die 2 of 3 explodes", 10)
    assert user.app.store.characters.all() == []
    assert user.tap("10", "1").said == (
        "Nessa Vey: Wallrun. DC 4, 3 dice: rolled 3, 19 (10, 10, 1 exploding). "
        "DC met, 1 die to spend."
    )


def test_a_wrong_face_is_taken_back_and_the_app_can_roll_one():
    user = own_dice().rolling(4).tap("Standard", "6", "Take one back", "2", "Roll it for me")
    assert user.said == "Standard Roll. 2 + 4 = 6."


def test_a_roll_that_is_put_away_keeps_its_options_and_logs_nothing():
    user = own_dice("#/characters").tap("Brenna", "Raise Modifier", "Melee", "3", "Close")
    assert list(user.app.store.log.newest_first()) == []
    assert (
        user.tap("Melee", "1", "2").said
        == "Brenna Oakhand: Melee. 1 + 2 + 4 Melee + 1 modifier = 8."
    )


def test_a_big_die_is_typed_and_a_face_it_lacks_is_refused():
    user = own_dice().submit("Dice expression", "d100+1").submit("Face", "101")
    assert user.message == "A d100 shows a number from 1 to 100."
    assert user.submit("Face", " 42 ").said == "1d100+1. 42 + 1 = 43."
