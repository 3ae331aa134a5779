import codecs
import json

import pytest

from tankards.storage.errors import Unreadable
from tankards.storage.exchange.campaign_file import MAX_BYTES, read_file

TOP = 'id = "road"\nname = "The Road"\ngame = "avatar"\n'
SKILL = '[[skills]]\nid = "melee"\nname = "Melee"\n'
FEAT = '[[feats]]\nid = "brawler"\nname = "Brawler"\nskill = "melee"\n'
TRICK = '[[tricks]]\nid = "shove"\nname = "Shove"\nskill = "melee"\ndc = 4\n'
UPGRADE = '[[tricks.upgrades]]\nid = "hard"\nname = "Hard"\neffects = []\n'
CHARACTER = '[[characters]]\nid = "oda"\nname = "Oda"\n'
ATTACK = '[[characters.attacks]]\nid = "club"\nname = "Club"\nskill = "melee"\n'


def problems(text):
    with pytest.raises(Unreadable) as caught:
        read_file(text if isinstance(text, bytes) else text.encode())
    return list(caught.value.problems)


def cases(messages):
    return pytest.mark.parametrize(("text", "message"), messages.items(), ids=messages.values())


def test_an_id_a_name_and_a_game_are_enough():
    campaign = read_file(TOP.encode())
    assert (campaign.id, campaign.name, campaign.game.value) == ("road", "The Road", "avatar")


def test_an_empty_file_is_told_what_it_lacks():
    assert problems("") == [
        "id: is missing.",
        "name: is missing.",
        "game: is missing.",
    ]


def test_broken_toml_is_placed_by_line_and_column():
    assert problems(TOP + "about = two words\n") == [
        "The file is not valid TOML: Invalid value (at line 4, column 9)."
    ]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_refused(encoding):
    assert problems((TOP + 'about = "Café"').encode(encoding)) == [
        "The file is not UTF-8 text. Save it again as UTF-8."
    ]


def test_a_file_may_reach_the_size_limit_but_not_pass_it():
    full = TOP.ljust(MAX_BYTES)
    assert read_file(full.encode()).id == "road"
    assert problems(full + " ") == ["A campaign file can be at most 2,000,000 bytes."]


@cases(
    {
        "format = 4": "It comes from a newer version of the app (format 4; this one reads 3).",
        "format = 0": "format: must be a version number, such as 3.",
        'format = "1"': 'format: must be a whole number, not "1".',
        'kind = "addon"': 'kind: must be one of “campaign”, “pack”, not "addon".',
        "about = true": "about: must be text in quotes, not true.",
        "about = 2009-06-01": "about: must be text in quotes, not 2009-06-01.",
        "about = “Salt”": (
            "The file is not valid TOML: Invalid value (at line 4, column 9). "
            "There is a left double quotation mark there; retype it."
        ),
        "revision =\N{NO-BREAK SPACE}2": (
            "The file is not valid TOML: Invalid value (at line 4, column 11). "
            "There is a no-break space there; retype it."
        ),
        "revision = 0": "revision: must be from 1 to 999,999, not 0.",
        'abuot = "x"': "there is no key “abuot”; is it “about”?",
        "zzz = 1": "there is no key “zzz”.",
        "about = 3": "about: must be text in quotes, not 3.",
        "show_odds = 1": "show_odds: must be true or false, not 1.",
        "revision = 1.5": "revision: must be a whole number, not 1.5.",
        "settings = 3": "settings: must be a table, not 3.",
        "settings = { trick_die = 1 }": "settings, trick_die: must be from 2 to 100, not 1.",
        "settings = { pool_cap = 51 }": "settings, pool_cap: must be from 1 to 50, not 51.",
        "tricks = 3": "tricks: must be a list, not 3.",
        "tricks = [3]": "tricks entry 1: must be a table, not 3.",
        'skills = [{ name = "Melee" }]': "skills “Melee”, id: is missing.",
    }
)
def test_a_problem_at_the_top_level(text, message):
    assert problems(TOP + text) == [message]


def test_an_unknown_game_is_told_the_choices():
    assert problems(TOP.replace("avatar", "chess")) == [
        'game: must be one of “tankards”, “avatar”, not "chess".'
    ]


@pytest.mark.parametrize(("field", "old"), [("id", "road"), ("name", "The Road")])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "cannot be blank."),
        (" ", "cannot be blank."),
        ("x" * 81, "can be at most 80 characters long, not 81."),
    ],
)
def test_an_id_or_a_name_cannot_be_blank_or_overlong(field, old, text, cause):
    assert problems(TOP.replace(old, text)) == [f"{field}: {cause}"]


def test_every_bad_setting_is_named():
    assert problems(TOP + "settings = { pool_cap = 0, trick_die = 1, open_ended = 1 }") == [
        "settings, open_ended: must be true or false, not 1.",
        "settings, pool_cap: must be from 1 to 50, not 0.",
        "settings, trick_die: must be from 2 to 100, not 1.",
    ]


def skills(count, parent=lambda n: ""):
    return "".join(
        SKILL.replace("melee", f"s{n}") + f'parent = "{parent(n)}"\n' for n in range(count)
    )


@cases(
    {
        f'note = "{"x" * 20_001}"': "note: can be at most 20,000 characters long, not 20,001.",
        f"revision = 0x{'f' * 5000}": (
            "revision: must be a whole number, not a number of over 18 digits."
        ),
        "a." * 50_000 + "b = 1": "Lists and tables can be nested at most 32 deep.",
        "a = " + "[" * 50_000: "Lists and tables can be nested at most 32 deep.",
        f"foes = [{'1,' * 10_001}]": "foes: has 10,001 entries; no list can have over 10,000.",
        skills(1001): "skills: can hold at most 1,000 entries, not 1,001.",
        skills(11, lambda n: f"s{n - 1}" if n else ""): (
            "skills “s10”, parent: subskills can be nested at most 10 deep."
        ),
    }
)
def test_what_is_past_a_limit_is_refused_with_the_limit_named(text, message):
    assert problems(TOP + text) == [message]


def test_a_flood_of_problems_is_cut_short():
    told = problems(TOP + skills(200, lambda _: "war"))
    assert told[49:] == [
        "skills “s49”, parent: there is no skill “war”.",
        "These are the first 50 problems; there are more.",
    ]


@cases(
    {
        SKILL: "skills “melee”, id: is used 2 times.",
        FEAT * 2: "feats “brawler”, id: is used 2 times.",
        TRICK * 3: "tricks “shove”, id: is used 3 times.",
        CHARACTER * 2: "characters “oda”, id: is used 2 times.",
        TRICK + UPGRADE * 2: "tricks “shove”, upgrades “hard”, id: is used 2 times.",
        CHARACTER + ATTACK * 2: "characters “oda”, attacks “club”, id: is used 2 times.",
    }
)
def test_a_repeated_id(text, message):
    assert problems(TOP + SKILL + text) == [message]


@cases(
    {
        'parent = "war"': "parent: there is no skill “war”.",
        'parent = "melee"': "parent: goes round in a cycle, melee → melee.",
    }
)
def test_a_problem_in_a_skill(text, message):
    assert problems(TOP + SKILL + text) == [f"skills “melee”, {message}"]


@cases(
    {
        FEAT.replace("melee", "war"): "skill: there is no skill “war”.",
        FEAT + "needs.ranks.war = 1": "needs.ranks: there is no skill “war”.",
        FEAT + 'needs.feats = ["thug"]': "needs.feats: there is no feat “thug”.",
        FEAT + "needs.level = 100": "needs.level: must be from 0 to 99, not 100.",
        FEAT + "needs.ranks.melee = 100": "needs.ranks “melee”: must be from -99 to 99, not 100.",
        FEAT + 'needs.advantages = [""]': "needs.advantages: cannot be blank.",
        FEAT.replace("Brawler", " "): "name: cannot be blank.",
        FEAT + 'grants = ["trip"]': "grants: there is no Trick “trip”.",
    }
)
def test_a_problem_in_a_feat(text, message):
    assert problems(TOP + SKILL + text) == [f"feats “brawler”, {message}"]


def test_a_cycle_of_feats_is_spelled_out_in_the_order_they_need_each_other():
    feats = [
        FEAT.replace("brawler", feat) + f'needs.feats = ["{needed}"]\n'
        for feat, needed in ("ab", "bc", "ca")
    ]
    assert problems(TOP + SKILL + "".join(feats)) == [
        "feats “a”, needs.feats: goes round in a cycle, a → b → c → a."
    ]


@cases(
    {
        TRICK.replace("melee", "war"): "skill: there is no skill “war”.",
        TRICK.replace("4", "0"): "dc: must be from 1 to 99, not 0.",
        TRICK.replace("4", '"4"'): 'dc: must be a whole number, not "4".',
        TRICK.replace("dc = 4", ""): "dc: is missing.",
        TRICK + "initiative_cost = -1": "initiative_cost: must be from 0 to 99, not -1.",
        TRICK + 'action = "free"': (
            'action: must be one of “primary”, “secondary”, “side”, not "free".'
        ),
        TRICK + 'action = "side"\nattack = {}': "action: an attack can never be a Side action.",
        TRICK + "attack.damage = 1000": "attack.damage: must be from 0 to 999, not 1000.",
        TRICK + "attack.reach = -1": "attack.reach: must be from 0 to 999, not -1.",
        TRICK + "attack.targets = 0": "attack.targets: must be from 1 to 99, not 0.",
        TRICK + 'quantities = [{ id = "push", text = "pushed" }]': (
            "quantities “push”, text: must hold {n}, where the number goes."
        ),
        TRICK + 'shared_limits = [{ id = "all", name = "All", limit = 100 }]': (
            "shared_limits “all”, limit: must be from 1 to 99, not 100."
        ),
        TRICK + UPGRADE + "limit = 0": "upgrades “hard”, limit: must be from 1 to 99, not 0.",
        TRICK + UPGRADE + 'limit = "2"': 'upgrades “hard”, limit: must be a whole number, not "2".',
        TRICK + UPGRADE + 'shared_limit = "all"': (
            "upgrades “hard”, shared_limit: there is no shared limit “all”."
        ),
        TRICK + UPGRADE.replace("[]", '[{ kind = "initiative", cost = -1 }]'): (
            "upgrades “hard”, effects entry 1, cost: must be from 0 to 99, not -1."
        ),
        TRICK + 'attack = {}\nquantities = [{ id = "reach", text = "{n} ft" }]': (
            "quantities “reach”, id: belongs to the Trick's attack. "
            "Set attack.reach, or choose another id."
        ),
        TRICK + 'attack = {}\neffects = [{ kind = "add", quantity = "damage", amount = 1000 }]': (
            "effects entry 1, amount: must be from -999 to 999, not 1000."
        ),
        TRICK + 'attack = {}\neffects = [{ kind = "attack", amount = 1, against = "war" }]': (
            "effects entry 1, against: there is no skill “war”."
        ),
    }
)
def test_a_problem_in_a_trick(text, message):
    assert problems(TOP + SKILL + text) == [f"tricks “shove”, {message}"]


@cases(
    {
        "amount = 1": "kind: is missing.",
        'kind = "ad"': (
            "kind: must be one of “add”, “attack”, “check”, “initiative”, “text”, "
            '“condition”, “heal”, not "ad".'
        ),
        'kind = "add", quantity = "push"': "amount: is missing.",
        'kind = "add", quantity = "push", amount = 1': "quantity: there is no quantity “push”.",
        'kind = "add", quantity = "reach", amount = 1': "quantity: there is no quantity “reach”.",
        'kind = "attack", amount = 1': "kind: adds to an attack, but the Trick has no attack.",
        'kind = "check", name = "leap", skill = "war"': "skill: there is no skill “war”.",
        'kind = "check", name = "leap", skill = "melee", penalty = -1': (
            "penalty: must be from 0 to 99, not -1."
        ),
        'kind = "check", name = "leap", skill = ""': "skill: cannot be blank.",
        'kind = "text", text = ""': "text: cannot be blank.",
        'kind = "initiative", cost = 100': "cost: must be from 0 to 99, not 100.",
    }
)
def test_a_problem_in_an_effect(text, message):
    effects = f"effects = [{{ {text} }}]"
    assert problems(TOP + SKILL + TRICK + effects) == [
        f"tricks “shove”, effects entry 1, {message}"
    ]


@cases(
    {
        "ranks.war = 1": "ranks: there is no skill “war”.",
        "ranks.melee = 100": "ranks “melee”: must be from -99 to 99, not 100.",
        'ranks.melee = "2"': 'ranks, melee: must be a whole number, not "2".',
        "ranks = [1]": "ranks: must be a table, not a list.",
        "short = true\nranks.melee = 1": "ranks: there is no skill “melee”.",
        'focuses.war = "Axe"': "focuses: there is no skill “war”.",
        "defence_modifiers.war = 1": "defence_modifiers: there is no skill “war”.",
        "armor = 100": "armor: must be from 0 to 99, not 100.",
        "level = 0": "level: must be from 1 to 99, not 0.",
        "tokens = -1": "tokens: must be from 0 to 999, not -1.",
        "initiative = 100": "initiative: must be from -99 to 99, not 100.",
        'overruled = ["thug"]': "overruled: there is no feat “thug”.",
        'skills = [{ id = "axe", name = "Axe", parent = "war" }]': (
            "skills “axe”, parent: there is no skill “war”."
        ),
        ATTACK + "modifier = 100": "attacks “club”, modifier: must be from -99 to 99, not 100.",
        "health = -1": "health: must be from 0 to 999, not -1.",
        'feats = ["thug"]': "feats: there is no feat “thug”.",
        'feats = ["brawler", "brawler"]': "feats: lists “brawler” 2 times.",
        'feats = "brawler"': 'feats: must be a list, not "brawler".',
        'tricks = ["trip"]': "tricks: there is no Trick “trip”.",
        'archetype = "Bard"': "archetype: there is no archetype “Bard”.",
        ATTACK.replace("melee", "war"): "attacks “club”, skill: there is no skill “war”.",
        ATTACK + 'damage = "lots"': (
            "attacks “club”, damage: cannot read “lots”. “lots” is not part of a roll."
        ),
        ATTACK + "damage = 1.5": (
            "attacks “club”, damage: must be a number or dice in quotes, not 1.5."
        ),
    }
)
@pytest.mark.parametrize("table", ["characters", "foes"])
def test_a_problem_in_a_character_or_foe(table, text, message):
    profile = (CHARACTER + text).replace("characters", table)
    assert problems(TOP + SKILL + FEAT + profile) == [f"{table} “oda”, {message}"]


def test_several_problems_are_named_at_once():
    assert problems(TOP + FEAT + TRICK) == [
        "feats “brawler”, skill: there is no skill “melee”.",
        "tricks “shove”, skill: there is no skill “melee”.",
    ]


def test_damage_can_be_a_bare_number():
    campaign = read_file((TOP + SKILL + CHARACTER + ATTACK + "damage = 3").encode())
    assert campaign.characters[0].attacks[0].damage == "3"


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8], ids=["no BOM", "BOM"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["LF", "CRLF"])
def test_a_file_saved_on_windows_reads_like_a_clean_one(mark, line_end):
    clean = TOP + 'note = """\nCafé.\n\nThé."""\n' + SKILL + TRICK
    campaign = read_file(mark + clean.replace("\n", line_end).encode())
    assert campaign == read_file(clean.encode())
    assert campaign.note == "Café.\n\nThé."


@pytest.mark.parametrize("word", ["Mêlée", "Me\u0301le\u0301e", "Бой", "格闘", "قتال", "युद्ध", "🍺"])
def test_any_script_serves_for_ids_and_names(word):
    text = TOP + SKILL + CHARACTER + 'ranks = { "melee" = 2 }'
    text = text.replace("melee", word).replace("Melee", word)
    campaign = read_file(text.encode())
    assert (campaign.skills[0].id, campaign.skills[0].name) == (word, word)
    assert campaign.characters[0].ranks == {word: 2}


def test_an_escaped_accent_reads_like_a_typed_one():
    escaped = TOP + f"about = {json.dumps('Mêlée 格闘')}"
    assert read_file(escaped.encode()) == read_file(f'{TOP}about = "Mêlée 格闘"'.encode())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'id = "c"\rname = "C"\r', "Its lines end in a carriage return alone"),
        (b'```toml\nid = "c"\n```\n', "That line is a chat's code fence"),
    ],
)
def test_what_an_editor_or_a_chat_did_to_a_file_is_named(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read_file(data)


CONDITION = '[[conditions]]\nid = "prone"\nname = "Prone"\n'


@cases(
    {
        CONDITION: "id: is used 2 times.",
        'changes = [{ stat = "skill", amount = 1 }]': "changes entry 1, skill: cannot be blank.",
        'changes = [{ stat = "defence", amount = 1, skill = "duck" }]': (
            "changes entry 1, skill: there is no skill “duck”."
        ),
        'changes = [{ stat = "armor", amount = 1, skill = "melee" }]': (
            "changes entry 1, skill: only a change to a skill or a defence can name one."
        ),
        'changes = [{ stat = "damage", amount = -1 }]': (
            "changes entry 1, amount: must be from 0 to 99, not -1."
        ),
        'changes = [{ stat = "checks", amount = 100 }]': (
            "changes entry 1, amount: must be from -99 to 99, not 100."
        ),
        'ends = { when = "turn-end", turns = 0 }': "ends.turns: must be from 1 to 99, not 0.",
        'ends = { when = "use" }': (
            "ends.when: it changes no number, so it would never be used. Choose another end."
        ),
    }
)
def test_a_problem_in_a_condition(text, message):
    assert problems(TOP + SKILL + CONDITION + text) == [f"conditions “prone”, {message}"]


@cases(
    {
        'kind = "condition", condition = "flat"': "condition: there is no condition “flat”.",
        'kind = "condition", condition = "prone", strength = "x"': (
            "strength: there is no quantity “x”."
        ),
        'kind = "condition", condition = "prone", turns = "n"': (
            "turns: “Prone” does not end with a turn, so it has none to count."
        ),
        'kind = "heal", amount = "n", count = "x"': "count: there is no quantity “x”.",
        'kind = "heal", amount = "4"': "amount: there is no quantity “4”.",
    }
)
def test_a_problem_in_a_lasting_effect(text, message):
    trick = f'{TRICK}quantities = [{{ id = "n", text = "{{n}}" }}]\neffects = [{{ {text} }}]'
    assert problems(TOP + SKILL + CONDITION + trick) == [
        f"tricks “shove”, effects entry 1, {message}"
    ]


def test_an_attack_or_ability_must_name_a_condition_that_exists():
    ability = 'abilities = [{ id = "glare", name = "Glare", condition = "cowed" }]\n'
    assert problems(TOP + SKILL + CHARACTER + ability + ATTACK + 'condition = "flat"') == [
        "characters “oda”, attacks “club”, condition: there is no condition “flat”.",
        "characters “oda”, abilities “glare”, condition: there is no condition “cowed”.",
    ]


def test_a_tankards_condition_can_change_a_monsters_attack_in_any_letter_case():
    keys = 'changes = [{ stat = "Skill", amount = -1, skill = "attack" }]\nends.when = "Turn-End"'
    (read,) = read_file((TOP.replace("avatar", "tankards") + CONDITION + keys).encode()).conditions
    assert (read.changes[0].stat.value, read.ends.when.value) == ("skill", "turn-end")
