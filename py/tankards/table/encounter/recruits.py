"""Combatants made from a saved character, a campaign's foe, or a name and a few values."""

from dataclasses import dataclass

from tankards.mechanics.feats import Skill
from tankards.mechanics.turns import Turn
from tankards.table.campaign import Campaign
from tankards.table.character import Character
from tankards.table.encounter.state import Combatant
from tankards.table.profile import ATTACK, DEFENSE, REFLEXES, Attack, Damage, Game, Profile


@dataclass(frozen=True)
class Sketch:
    """`speed` is the initiative modifier, or Reflexes."""

    name: str = ""
    attack: int = 2
    defence: int = 2
    speed: int = 1
    health: int = 10
    damage: int = 3
    armor: int = 0
    player: bool = False


def from_character(character: Character) -> Combatant:
    """A short sheet is a monster's; any other is a player's, who keeps it on their own device."""
    foe = character.profile.short
    return Combatant(
        character.id,
        character.profile,
        character.kept,
        foe=foe,
        wounds=character.wounds,
        turn=Turn(elsewhere=not foe),
    )


def from_profile(profile: Profile, *, foe: bool) -> Combatant:
    """It keeps no copies: all that it uses is in the encounter's own campaign."""
    return Combatant(profile.id, profile, foe=foe, turn=Turn(elsewhere=not foe))


def sketched(sketch: Sketch, campaign: Campaign) -> Profile:
    short = campaign.game is Game.TANKARDS
    defences = [skill.id for skill in campaign.skills if skill.defence] or [DEFENSE]
    ranks = {ATTACK: sketch.attack, **dict.fromkeys(defences, sketch.defence)}
    return Profile(
        "sketch",
        sketch.name.strip() or ("Player" if sketch.player else "Foe"),
        health=sketch.health,
        armor=sketch.armor,
        ranks=ranks | ({DEFENSE: sketch.defence, REFLEXES: sketch.speed} if short else {}),
        skills=() if short else (Skill(ATTACK, "Attack"),),
        attacks=(Attack(ATTACK, "Attack", ATTACK, Damage(str(sketch.damage))),),
        short=short,
        initiative=0 if short else sketch.speed,
    )
