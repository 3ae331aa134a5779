"""What is typed into a field or an add-form is kept, or the screen says why not."""

from dataclasses import replace

import pytest

from support.campaigns import ROAD, gm, site
from support.user import User
from tankards.app.handlers import campaign_copies, campaigns, characters
from tankards.mechanics.feats import Skill
from tankards.model.authoring.paths import SKILLS
from tankards.model.authoring.removal import removed
from tankards.model.character.edits import PutSkill, SetFocus, SetForSkill, SetListed

FIELDS = ("input", "textarea")


def editing(game, *edits):
    user = User("#/characters").tap(f"New character in {game}", "Skip to the free editor")
    user.type("Name", "Oru").tap("Done", "Edit")
    for edit in edits:
        characters.command(user.app, user.app.view.route.part(1), edit)
    return user.go(str(user.app.view.route))


def profile(user):
    return characters.last_used(user.app).profile


def held(field):
    return field.attributes["value"] if field.tag == "input" else field.children[0][1:]


@pytest.mark.parametrize(
    "screen",
    [
        lambda: editing("Avatar").tap("Add an attack", "Add a skill"),
        lambda: editing("Tankards").tap("Raise Melee", "Add a special ability"),
        lambda: gm("#/campaign/foes/bandit"),
        lambda: gm("#/campaign/skills/stance"),
        lambda: gm("#/campaign/tricks/wallrun"),
        lambda: gm("#/campaign/new"),
    ],
)
def test_every_field_holds_exactly_as_much_as_it_lets_in(screen):
    user = screen()
    for name in [each.name for each in user.controls(*FIELDS)]:
        most = int(user.find(name, *FIELDS).attributes["maxlength"])
        for text in ("x" * most, " A b "):
            assert held(user.type(name, text).find(name, *FIELDS)) == text, name


@pytest.mark.parametrize(
    ("text", "full"), [("x" * 79, False), ("x" * 80, True), ("🔥" * 40, True), ("火" * 40, False)]
)
def test_a_full_field_says_so_by_its_label(text, full):
    user = editing("Avatar").type("Who they are", text)
    assert ("“Who they are” is full at 80 characters." in user.text()) == full


def test_text_past_a_limit_is_refused_by_the_fields_label():
    user = editing("Avatar").type("Who they are", "x" * 90)
    assert user.message == "“Who they are” can be at most 80 characters long."


def test_done_adds_the_advantage_that_is_still_in_its_form():
    user = editing("Avatar").type("Another advantage", " Rich ").tap("Done")
    assert (profile(user).advantages, user.message) == (("Rich",), "Added “Rich”.")
    assert held(user.tap("Edit").find("Another advantage", "input")) == ""


def test_done_adds_nothing_from_a_blank_form_or_one_that_was_sent():
    user = editing("Avatar").type("Another advantage", "Rich").submit("Another advantage", "Rich")
    assert user.tap("Rich", "Done", "Edit").type("Another advantage", " ").tap("Done")
    assert (profile(user).advantages, user.app.view.message) == ((), None)


def test_looking_up_a_rule_does_not_add_half_a_name():
    assert profile(editing("Avatar").type("Another advantage", "Ri").go("#/rules")).advantages == ()


def test_a_name_that_done_cannot_add_is_quoted_with_the_reason():
    user = editing("Avatar", *(SetListed("advantages", f"A{n}", True) for n in range(100)))
    user.type("Another advantage", "Rich").press(user.find("Done"))
    assert user.message == "“Rich” was not added. There can be at most 100 advantages."


def test_done_adds_from_every_form_into_the_one_copy_of_a_starter():
    user = gm("#/campaign/tricks/wallrun", site())
    user.type("New upgrade", "Spin").type("New measure", "3 bricks").tap("Done")
    [copy] = user.app.store.campaigns.all()
    wallrun = copy.tricks_by_id["wallrun"]
    assert (wallrun.upgrades[-1].id, wallrun.quantities[-1].id) == ("spin", "bricks")
    assert campaign_copies.addressed(user.app) == copy


def test_done_leads_to_its_list_even_if_adding_would_open_the_new_entry():
    user = gm("#/campaign/skills/stance").type("New subskill", "Metal").tap("Done")
    assert campaigns.active(user.app).skills[-1].name == "Metal"
    assert user.app.view.route.path == ("campaign", "skills")


def test_a_focus_field_stays_when_it_is_emptied():
    user = editing("Tankards", SetFocus("melee", "A")).type("Melee Focus", "")
    assert profile(user).focuses == {}
    assert profile(user.type("Melee Focus", "Axe")).focuses == {"melee": "Axe"}


def test_the_subskills_of_a_deleted_own_skill_keep_their_ranks():
    user = editing(
        "Avatar",
        PutSkill(Skill("a1b2", "Craft")),
        PutSkill(Skill("pots", "Pottery", parent="a1b2")),
        PutSkill(Skill("rugs", "Weaving", parent="a1b2")),
        SetForSkill("ranks", "a1b2", 3),
        SetForSkill("ranks", "rugs", 5),
    ).tap("Remove Craft")
    assert profile(user).skills == (Skill("pots", "Pottery"), Skill("rugs", "Weaving"))
    assert profile(user).ranks == {"pots": 3, "rugs": 5}


def test_the_subskills_of_a_campaigns_deleted_skill_keep_their_ranks():
    skills = (Skill("craft", "Craft"), Skill("pots", "Pottery", parent="craft"))
    foe = replace(ROAD.foes[0], ranks={"craft": 3})
    campaign = replace(ROAD, skills=(*ROAD.skills, *skills), foes=(foe,))
    assert removed(campaign, SKILLS.item("craft")).foes[0].ranks == {"pots": 3}


def test_an_attacks_button_says_whether_the_focus_applies():
    user = editing("Tankards", SetFocus("melee", "Longsword"), SetForSkill("ranks", "melee", 3))
    user.tap("Add an attack", "Add an attack").type("Attack name", "Longsword")
    user.type("Attack name", "Dagger", nth=1).tap("Done", "Focus")
    assert user.find("Longsword").text == "Longsword Melee, Longsword +4"
    assert user.find("Dagger").text == "Dagger Melee, no Focus +3"


def test_the_tracker_offers_a_focus_only_for_an_attack_that_it_fits():
    user = User("#/combat").tap("New Tankards", "Add combatants", "I am the GM", "Cutthroat")
    user.tap("Ready characters", "Brenna", "Close", "Brenna Oakhand not", "12").rolling(1, 2)
    user.tap("Start the fight", "Attack", "Defense options", "The attack's total")
    user.tap("Defense options")
    assert "Focus" in user.text("dialog")
    assert "Focus" not in user.tap("Thrown axe").text("dialog")
