"""Conditions and lasting effects in the campaign editor."""

from dataclasses import replace

from support.campaigns import gm, with_trick
from support.table import AVATAR, TANKARDS
from support.user import User
from tankards.app.handlers import campaigns
from tankards.features.characters.sheet.campaign_changes import changes
from tankards.mechanics.actions import Action
from tankards.mechanics.conditions import Condition, Ending, Stat, StatChange, When, Whose
from tankards.mechanics.tricks import (
    Add,
    GiveCondition,
    PlainText,
    Quantity,
    Recipient,
    RestoreHealth,
)
from tankards.model.authoring.paths import CONDITIONS, SKILLS, TRICKS
from tankards.model.authoring.removal import removed
from tankards.model.character.state import new_character
from tankards.model.content.sheet import Sheet
from tankards.model.validation import campaign_problems
from tankards.storage.exchange.campaign_file import read_file, write_file


def editing(place):
    return gm(f"#/campaign/{place}?of=road")


def road(user):
    """The campaign as its file would be read, which refuses any mistake."""
    return read_file(write_file(campaigns.find(user.app, "road")).encode())


def without_quantity(trick_id, quantity_id):
    path = TRICKS.item(trick_id).field(lambda trick: trick.quantities).item(quantity_id)
    after = removed(AVATAR, path)
    assert campaign_problems(after) == []
    return after.tricks_by_id[trick_id].effects


def test_a_condition_is_written_from_a_blank():
    user = editing("conditions").submit("New condition", "Winded").tap("Common")
    user.type("Change a number", "skill").type("Which", "athletics").tap("Lower Amount")
    user.type("Change a number", "damage").type("Reminder", "cannot shout")
    user.type("It ends", "turn-end").type("Whose turn", "bearer").tap("Raise Turns")
    assert "It lasts until the end of its bearer's 2nd next turn." in user.text()
    assert road(user).conditions[-1] == Condition(
        "winded",
        "Winded",
        "cannot shout",
        (StatChange(Stat.SKILL, -2, "athletics"), StatChange(Stat.DAMAGE, 1)),
        Ending(When.TURN_END, Whose.BEARER, 2),
        common=True,
    )


def test_an_action_can_end_a_condition_and_a_change_can_be_taken_out():
    user = editing("conditions/in-cover").type("It ends", "action").tap("Primary")
    user.type("Name of the action", "Step out").tap("Remove the change")
    cover = road(user).conditions_by_id["in-cover"]
    assert cover.ends == Ending(When.ACTION, action=Action.PRIMARY, name="Step out")
    assert cover.changes == ()


def test_a_mistake_in_a_condition_is_shown_and_linked():
    user = editing("conditions/held").type("It ends", "use")
    assert "It changes no number, so it would never be used" in user.text()
    assert user.go("#/campaign/edit?of=road").find("Condition: Held")


def test_a_new_effect_gives_the_first_condition_and_its_words_follow_the_choice():
    user = editing("tricks/stone-shot").type("Add a base effect", "condition")
    assert road(user).tricks_by_id["stone-shot"].effects == (GiveCondition("prone", text="prone"),)
    user.submit("New measure", "2 rounds").type("Condition", "goaded").type("Turns it", "rounds")
    user.type("Who gets it", "ally").type("How many", "rounds").type("Multiply", "rounds")
    assert road(user).tricks_by_id["stone-shot"].effects == (
        GiveCondition("goaded", Recipient.ALLY, "goaded", "rounds", "rounds", "rounds"),
    )
    user.type("How the result", "cross").type("Condition", "held")
    assert road(user).tricks_by_id["stone-shot"].effects == (
        GiveCondition("held", Recipient.ALLY, "cross", "rounds", "", "rounds"),
    )


def test_new_healing_brings_its_measure_in_one_step_of_undo():
    user = editing("tricks/stone-shot").type("Add a base effect", "heal")
    trick = road(user).tricks_by_id["stone-shot"]
    assert trick.quantities == (Quantity("restores-health", "restores {n} health", 4),)
    assert trick.effects == (RestoreHealth("restores-health"),)
    assert road(user.tap("Undo")).tricks == AVATAR.tricks


def test_an_upgrades_healing_shows_only_when_it_is_bought():
    user = editing("tricks/stone-shot").tap("True aim").type("Add an effect", "heal")
    trick = road(user).tricks_by_id["stone-shot"]
    assert trick.quantities == (Quantity("restores-health", "restores {n} health"),)
    assert trick.upgrades[2].effects[1:] == (
        Add("restores-health", 4),
        RestoreHealth("restores-health"),
    )


def test_a_campaign_with_no_conditions_says_where_to_add_one():
    user = gm("#/campaign").tap("New campaign").type("Name", "Salt").tap("Blank d20")
    user.tap("Skills").submit("New skill", "Climbing").tap("Done", "Overview", "Tricks None")
    user.submit("New Trick", "Scramble").type("Add a base effect", "condition")
    assert user.message == "The campaign has no conditions yet. Add one under Conditions first."


def test_a_foes_attack_can_give_a_condition():
    user = editing("foes/bandit").type("A hit gives", "prone")
    assert [each.condition for each in road(user).foes[0].attacks] == ["prone", ""]
    assert user.go("#/campaign/conditions/prone?of=road").find("Bandit")


def test_a_players_ability_can_give_a_condition():
    user = User("#/join/tankards").tap("Brenna").tap("Edit").type("A success gives", "prone")
    (brenna,) = user.app.store.characters.all()
    assert brenna.profile.abilities[0].condition == "prone"
    assert list(brenna.cached_content.conditions_by_id) == ["prone"]


def test_removing_a_condition_leaves_the_words_of_what_gave_it():
    after = road(editing("conditions/prone").tap("Remove", nth=-1))
    assert after.tricks_by_id["tremor"].effects == (PlainText("knocked prone"),)
    assert removed(AVATAR, CONDITIONS.item("burning")).tricks_by_id["cinder-dart"].effects == ()
    after = removed(TANKARDS, CONDITIONS.item("entranced"))
    assert (after.foes[5].abilities[0].condition, campaign_problems(after)) == ("", [])


def test_removing_a_skill_takes_it_out_of_conditions():
    assert removed(AVATAR, SKILLS.item("athletics")).conditions_by_id["tight-hold"].changes == ()


def test_removing_a_quantity_removes_only_what_cannot_do_without_it():
    assert without_quantity("cinder-dart", "burn") == ()
    assert without_quantity("soothe", "health") == ()
    assert without_quantity("soothe", "patients") == (RestoreHealth("health"),)
    assert without_quantity("dust-devil", "rounds") == (
        GiveCondition("grit-in-the-eyes", strength="blind"),
    )


def test_a_player_is_told_in_words_how_conditions_changed():
    coat = replace(AVATAR.conditions_by_id["coat-of-slate"], changes=(), ends=Ending(When.FIGHT))
    dorrun = new_character("d", AVATAR.characters[1], AVATAR)
    now = replace(with_trick(AVATAR, "tremor", effects=(PlainText("falls"),)), conditions=(coat,))
    assert changes(Sheet(dorrun.profile, dorrun.cached_content, now), dorrun.outline) == [
        "Tremor, effects: removed the condition Prone",
        "Tremor, effects: added falls",
        "Coat of Slate, changes: removed +1 Armor",
        "Coat of Slate: ends on Turn start → Fight",
    ]
