"""Editing a campaign's budget, levels, rests, weapons and armor."""

from support.campaigns import ROAD, gm, site
from support.table import TANKARDS
from support.user import User
from tankards.app.handlers import campaigns
from tankards.mechanics.origin import Origin
from tankards.model.content.budget import GroupBudget, RankLimit
from tankards.model.content.campaign import without_budget
from tankards.model.validation import campaign_problems


def editing(campaign=ROAD):
    user = gm(f"#/join/{campaign.id}", site(campaign)).go("#/campaign/edit")
    return user.tap("Budget, rests and gear")


def active(user):
    return campaigns.active(user.app)


def test_a_changed_budget_is_the_tables_own_and_guides_the_next_character():
    user = editing().tap("Raise Ranks to spend", "Raise Feats for each level", "Add a higher limit")
    budget = active(user).budget
    assert (budget.ranks, budget.levels.feats, budget.origin) == (19, 2, Origin.OWN)
    assert budget.levels.limits[-1] == RankLimit(9, 6)
    assert user.go("#/join/road").tap("New character", "Next").text("bar").startswith("19 ranks")


def test_the_first_edit_of_a_starters_budget_makes_a_copy():
    copy = active(editing(TANKARDS).tap("Raise Ranks for Perils", "Remove Status"))
    assert (copy.based_on, copy.budget.groups) == ("tankards", (GroupBudget("Perils", 7, 1, 3),))


def test_the_budget_and_the_levels_can_be_switched_off():
    user = editing().tap("Levels")
    assert active(user).budget.levels is None
    assert active(user.tap("Starting budget")).budget is None
    assert active(user.tap("Undo")).budget is not None


def test_all_of_it_can_be_built_from_nothing():
    user = editing(without_budget(ROAD)).tap("Starting budget", "Levels")
    user.type("Add a group", "Combat").type("Add a skill for initiative", "dodge")
    user.type("A skill that adds Health", "athletics").tap("Raise Health for each rank")
    user.submit("New rest", "Tea").tap("Raise Share of Health").type("Then restores", "1d4")
    user.submit("New weapon", "Fan").type("Skill", "melee").type("Damage", "2")
    user.type("New armor", "Silk").tap("Done")
    road = active(user)
    assert campaign_problems(road) == []
    assert (road.budget.initiative_skills, road.budget.health_per_rank) == (("dodge",), 1)
    assert [(each.name, each.percent, each.restores) for each in road.rests] == [("Tea", 5, "1d4")]
    assert [(each.name, each.skill, each.damage) for each in road.weapons] == [
        ("Fan", "melee", "2")
    ]
    assert [(each.name, each.value) for each in road.armor] == [("Silk", 1)]


def test_a_mistake_is_listed_and_leads_back_to_its_screen():
    user = editing().type("Damage", "lots").tap("Done", "The campaign")
    assert user.app.view.route.path == ("campaign", "edit", "budget")
    assert campaign_problems(active(user.tap("Remove Fists"))) == []


def test_players_can_read_it_beside_the_table_note():
    page = User("#/join/tankards").tap("Budget, rests and gear").text()
    assert "Spend 20 ranks on skills, up to 3 in each, or 4 in the archetype's list." in page
    assert "Health is 10, plus 2 for each rank in Endure." in page
    assert "Wounds tended: +1d6 Health, once between fights." in page
    page = User("#/join/avatar").go("#/campaign").tap("Budget, rests and gear").text()
    assert "Each new level, up to 10, brings 2 ranks and 1 feat." in page
