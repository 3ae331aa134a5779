"""A fight in a few sentences."""

from dataclasses import replace

import pytest

from tankards.features.sessions.fight_story import fight_story
from tankards.model.rolls.events import Defeated, FightBegan, FightEnded, Fought, GotUp

BO, ANA = Fought("Bo"), Fought("Ana")
FIRST, SECOND, RUSK = (Fought(each, foe=True) for each in ("Bandit 1", "Bandit 2", "Rusk"))
ALL = (BO, ANA, FIRST, SECOND, RUSK)
OPENING = "Bo and Ana fought two Bandits and Rusk. "


def began(*combatants):
    return "", FightBegan("The trap", combatants)


def ended(*down, among=ALL, rounds=3):
    last = tuple(replace(each, defeated=each in down) for each in among)
    return "", FightEnded("The trap", last, rounds)


def falls(who, fell=True):
    return who.name, Defeated(who.foe, fell)


@pytest.mark.parametrize(
    ("events", "story"),
    [
        ([ended(FIRST, SECOND, RUSK)], "After three rounds the last foe went down."),
        ([ended(rounds=1)], "After one round it ended, with no foe down."),
        (
            [falls(BO), ("Bo", GotUp()), falls(ANA, fell=False), ended(ANA, RUSK, rounds=12)],
            (
                "Bo fell, but got back up. Ana dropped out of the fight. "
                "After 12 rounds it ended, with Rusk down and two Bandits still standing."
            ),
        ),
        (
            [falls(BO), falls(ANA), ended(BO, ANA)],
            "Bo and Ana fell. After three rounds the party was beaten.",
        ),
        ([falls(RUSK)], "With Rusk down, the fight was not over yet."),
    ],
)
def test_a_fight_is_told_by_how_it_went(events, story):
    assert fight_story([began(*ALL), *events], for_players=True) == OPENING + story


def test_a_fight_from_an_earlier_evening_goes_on():
    assert fight_story([ended(RUSK, among=(BO, RUSK))], for_players=True) == (
        "The fight with Rusk went on. After three rounds Rusk went down."
    )


def test_only_the_gm_reads_of_the_encounters_name_and_of_one_who_stayed_hidden():
    everyone = BO, RUSK, Fought("Witch", foe=True, hidden=True)
    events = [began(*everyone), ended(RUSK, among=everyone)]
    assert fight_story(events, for_players=True) == (
        "Bo fought Rusk. After three rounds Rusk went down."
    )
    assert fight_story(events, for_players=False) == (
        "Bo fought Rusk and Witch (The trap). "
        "After three rounds it ended, with Rusk down and Witch still standing."
    )


def test_no_plural_is_guessed():
    wolves = Fought("Wolf 1", foe=True), Fought("Wolf 2", foe=True)
    assert fight_story([began(BO, *wolves)], for_players=True).startswith(
        "Bo fought Wolf (two of them)."
    )
