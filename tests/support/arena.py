"""A small Avatar campaign with round numbers, which no change to the starter content can upset.

Everyone has passive Dodge 7 and Block 6, a spear at +2, and Earthbending +3 with a pool of 4.
"""

from dataclasses import replace

from tankards.mechanics import Settings
from tankards.mechanics.actions import Action
from tankards.mechanics.feats import Feat, Skill
from tankards.mechanics.tricks import (
    Add,
    AttackBonus,
    CostInitiative,
    Form,
    GrantCheck,
    PlainText,
    Trick,
    TrickAttack,
    Upgrade,
)
from tankards.model.content.campaign import Campaign
from tankards.model.content.games import Game
from tankards.model.content.profile import Ability, Attack, Profile

BOULDER = Trick(
    "boulder",
    "Boulder",
    "earth",
    dc=4,
    attack=TrickAttack(damage=3, reach=1),
    upgrades=(
        Upgrade("harder", "Harder", (Add("damage", 2),)),
        Upgrade("further", "Further", (Add("reach", 1),), limit=2),
        Upgrade("wider", "Wider", (Add("targets", 1),)),
        Upgrade("aimed", "Aimed", (AttackBonus(1),)),
        Upgrade("crushing", "Crushing", (AttackBonus(3, "block"),)),
        Upgrade("heaved", "Heaved", (CostInitiative(2), Add("damage", 3))),
        Upgrade("dusty", "Dusty", (PlainText("raises dust"),)),
        Upgrade("leap", "Leap", (GrantCheck("leap", "acrobatics", 1),)),
    ),
)
QUAKE = Trick("quake", "Quake", "earth", dc=8, initiative_cost=3)
JAB = Trick(
    "jab",
    "Jab",
    "strike",
    dc=3,
    action=Action.SECONDARY,
    attack=TrickAttack(damage=1),
    forms=(Form("quick", "Quick", ()), Form("heavy", "Heavy", (Add("damage", 2),))),
)
SKILLS = (
    Skill("dodge", "Dodge", defence=True),
    Skill("block", "Block", defence=True),
    Skill("strike", "Strike"),
    Skill("stealth", "Stealth"),
    Skill("acrobatics", "Acrobatics"),
    Skill("bending", "Bending", retries=True),
    Skill("earth", "Earthbending", parent="bending"),
    Skill("fire", "Firebending", parent="bending"),
)
FEATS = (
    Feat("earth-1", "Earth 1", "earth", grants=("boulder", "quake")),
    *(Feat(f"earth-{n}", f"Earth {n}", "earth") for n in range(2, 13)),
    Feat("forms", "Forms", "bending"),
)
BENDER = Profile(
    "bender",
    "Bender",
    ranks={"dodge": 2, "block": 1, "strike": 2, "stealth": 3, "acrobatics": 2, "earth": 3},
    attacks=(Attack("spear", "Spear", "strike", "3"),),
    feats=("earth-1", "earth-2", "earth-3"),
    tricks=("jab",),
)
BRAWLER = Profile(
    "brawler",
    "Brawler",
    ranks={"melee": 3, "defense": 2, "reflexes": 1, "stealth": 2, "avoid": 1},
    focuses={"melee": "Longsword"},
    attacks=(Attack("sword", "Sword", "melee", "4"),),
    abilities=(Ability("rage", "Rage", 2, weighted=True),),
)


FLURRY = replace(
    BOULDER,
    id="flurry",
    name="Flurry",
    skill="melee",
    action=Action.SECONDARY,
    initiative_cost=3,
    upgrades=(
        *(each for each in BOULDER.upgrades if each.id not in ("crushing", "leap")),
        Upgrade("crushing", "Crushing", (AttackBonus(3, "avoid"),)),
        Upgrade("slip", "Slip", (GrantCheck("slip away", "stealth", 1),)),
    ),
)
JUGGLE = Trick("juggle", "Juggle", "stealth", dc=2, effects=(GrantCheck("catch", "avoid"),))
FENCER = replace(BRAWLER, feats=("fencer-1", "fencer-2", "fencer-3"), tricks=("juggle",), tokens=1)


def arena(**settings):
    return Campaign(
        id="arena",
        name="Arena",
        game=Game.AVATAR,
        settings=Settings(**settings),
        skills=SKILLS,
        feats=FEATS,
        tricks=(BOULDER, QUAKE, JAB),
    )


def tavern(**settings):
    """Its counterpart for Tankards and Broadswords, where everyone is a Brawler."""
    skills = [Skill(name.lower(), name) for name in ("Melee", "Defense", "Reflexes", "Stealth")]
    return Campaign(
        id="tavern",
        name="Tavern",
        game=Game.TANKARDS,
        settings=Settings(**settings),
        skills=(*skills, Skill("avoid", "Avoid", "Perils")),
    )


def tavern_with_tricks(**settings):
    """The tavern with Flurry, which was written for Avatar, and Juggle, which is no attack."""
    return replace(
        tavern(**{"trick_die": 6} | settings),
        feats=tuple(Feat(f"fencer-{n}", f"Fencer {n}", "melee", grants=("flurry",)) for n in "123"),
        tricks=(FLURRY, JUGGLE),
    )


def ranked(profile, **ranks):
    return replace(profile, ranks={**profile.ranks, **ranks})
