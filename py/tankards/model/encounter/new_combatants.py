"""Combatants made from a saved character, a campaign's foe, or a name and a few values."""

from dataclasses import dataclass, replace
from typing import assert_never

from tankards.mechanics.feats import Skill
from tankards.mechanics.turns import PlayMode, Turn
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.content.games import Game
from tankards.model.content.profile import ATTACK, DEFENSE, REFLEXES, Attack, Damage, Profile
from tankards.model.encounter.state import Combatant, Encounter


@dataclass(frozen=True)
class QuickCombatant:
    """A combatant that is only a name and a few values. `speed` is initiative, or Reflexes."""

    name: str = ""
    attack: int = 2
    defence: int = 2
    speed: int = 1
    health: int = 10
    damage: int = 3
    armor: int = 0
    player: bool = False

    def named(self, name: str) -> "QuickCombatant":
        return replace(self, name=name)


def from_character(character: Character) -> Combatant:
    """Make a combatant of a saved character. Any that is no foe or monster is a player's."""
    return replace(
        from_profile(character.profile, foe=character.is_foe_or_monster),
        id=character.id,
        character=character.id,
        cached_content=character.cached_content,
        vitals=character.vitals,
    )


def from_profile(profile: Profile, *, foe: bool) -> Combatant:
    """Make a combatant of a profile. The GM plays a foe here, and a player calls out totals."""
    turn = Turn(mode=PlayMode.HERE if foe else PlayMode.CALLED_OUT)
    return Combatant(profile.id, profile, follows_sheet=True, foe=foe, turn=turn)


def is_in(encounter: Encounter, newcomer: Combatant) -> bool:
    """Whether this saved character, or this ready character, is there already."""
    if newcomer.character:
        return any(each.character == newcomer.character for each in encounter.combatants)
    players = (each for each in encounter.combatants if not each.foe)
    return not newcomer.foe and any(
        each.profile.id == newcomer.profile.id != "" for each in players
    )


def as_listed(combatant: Combatant, campaign: Campaign) -> Combatant:
    """A campaign's own combatant as its entry now is, under the name that it has in the fight."""
    if combatant.cached_content is not None or not combatant.follows_sheet:
        return combatant
    listed = campaign.foes if combatant.foe else campaign.characters
    profile = next((each for each in listed if each.id == combatant.profile.id), combatant.profile)
    return replace(combatant, profile=replace(profile, name=combatant.profile.name))


def quick_profile(quick: QuickCombatant, campaign: Campaign) -> Profile:
    defences = [skill.id for skill in campaign.skills if skill.defence] or [DEFENSE]
    ranks = {ATTACK: quick.attack, **dict.fromkeys(defences, quick.defence)}
    damage = Damage("" if quick.player else str(quick.damage))
    profile = Profile(
        "",
        quick.name.strip() or ("Player" if quick.player else "Foe"),
        health=quick.health,
        armor=quick.armor,
        attacks=(Attack(ATTACK, "Attack", ATTACK, damage),),
    )
    match campaign.game:
        case Game.TANKARDS:
            ranks |= {DEFENSE: quick.defence, REFLEXES: quick.speed}
            return replace(profile, ranks=ranks, short=True)
        case Game.AVATAR:
            skills = (Skill(ATTACK, "Attack"),)
            return replace(profile, ranks=ranks, skills=skills, initiative=quick.speed)
        case _:
            assert_never(campaign.game)
