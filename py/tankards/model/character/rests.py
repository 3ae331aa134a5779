"""S4: taking one of a campaign's kinds of rest."""

from tankards.mechanics.errors import IllegalMove, NotationError, refuse
from tankards.mechanics.limited_uses import after_rest
from tankards.mechanics.notation import parse_damage_field
from tankards.mechanics.sums import roll_sum
from tankards.model.content.budget import Rest
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import named
from tankards.model.rolls.results import Summed
from tankards.model.rolls.roller import Roller
from tankards.model.turn.vitals import Vitals


def rest_of(campaign: Campaign, rest_id: str) -> Rest:
    """Return one of the campaign's rests, or raise `IllegalMove`."""
    for rest in campaign.rests:
        if rest.id == rest_id:
            return rest
    raise IllegalMove(f"{campaign.name} has no such rest.")


def rested(roller: Roller, vitals: Vitals, rest: Rest) -> Vitals:
    """Regain the Health and the uses that a rest gives, and log it. It ends no condition."""
    refuse(roller.sheet.why_used_up(rest))
    return _healed(roller, vitals, rest).counting(after_rest(vitals.use_counts, rest.limited))


def _healed(roller: Roller, vitals: Vitals, rest: Rest) -> Vitals:
    """Regain what a rest restores. It never lowers Health."""
    profile, name = roller.sheet.profile, named(rest.name)
    before = health = vitals.health(profile)
    if rest.percent:
        health = max(health, -(-profile.health * rest.percent // 100))  # rounded up
    if health < profile.health:
        health = min(health + _restored(roller, rest), profile.health)
    if health == before:
        roller.note(f"{name}: Health stays at {health}.")
        return vitals
    roller.note(f"{name}: Health {before} → {health}.")
    return vitals.at_health(profile, health)


def _restored(roller: Roller, rest: Rest) -> int:
    try:
        request = parse_damage_field(rest.restores).request
    except NotationError as error:
        raise IllegalMove(f"What {named(rest.name)} restores cannot be read. {error}") from None
    rolled = roll_sum(roller.dice, request.handfuls, request.modifiers)
    if request.handfuls:
        roller.record(named(rest.name), Summed(rolled))
    return max(0, rolled.total)
