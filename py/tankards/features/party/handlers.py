"""Who is in a campaign's party, and one check against all of them."""

from dataclasses import dataclass, replace

from tankards.app.app import App
from tankards.app.handlers import campaigns, characters, profiles
from tankards.app.handlers.characters import characters_of
from tankards.app.history import Change
from tankards.mechanics.errors import IllegalMove
from tankards.model import party_checks
from tankards.model.character.state import Character
from tankards.model.content.campaign import Campaign
from tankards.model.content.profile import NOTICING, Profile
from tankards.model.content.sheet import Sheet
from tankards.model.encounter.saved_characters import changed_characters, with_characters
from tankards.model.encounter.state import Combatant, Encounter
from tankards.model.party_checks import PartyCheck
from tankards.model.rolls.recorder import Record
from tankards.model.rolls.results import Defender, PartyChecked
from tankards.model.rolls.roller import Roller
from tankards.model.turn.runner import TurnRunner

# The starters' skills for a foe that sneaks past, which is what the form starts on.
_SNEAKING = ("stealth",)


@dataclass(frozen=True)
class PartyMember:
    """A character of the party. In a running `fight`, `fighter` is its combatant there."""

    fighter: Character | Combatant
    sheet: Sheet
    fight: Encounter | None = None


def members(app: App, campaign: Campaign) -> list[PartyMember]:
    return [_member(app, each) for each in characters_of(app, campaign)]


def foe_sheet(campaign: Campaign, foe_id: str) -> Sheet:
    """The sheet of one of the campaign's foes, or a blank one for the GM's own roll."""
    foe = characters.ready_profile(campaign, foe_id, True) if foe_id else Profile("", "The GM")
    return profiles.ready_sheet(campaign, foe)


def check_as_set(app: App, campaign: Campaign) -> PartyCheck:
    """Return the form, with a default in place of each missing or outdated choice."""
    form = app.draft(PartyCheck)
    foe = form.foe if any(each.id == form.foe for each in campaign.foes) else ""
    return replace(
        form,
        defence=_first_known(foe_sheet(campaign, ""), form.defence, *NOTICING),
        foe=foe,
        skill=_first_known(foe_sheet(campaign, foe), form.skill, *_SNEAKING) if foe else "",
    )


def check_against(app: App, campaign_id: str, announced: int | None = None) -> None:
    """Make the check that is set, or take its total, and log one card for the whole party."""
    app.store.refresh()
    campaign = campaigns.required(app, campaign_id)
    check = check_as_set(app, campaign)
    present = [
        each for each in members(app, campaign) if each.fighter.identity not in check.left_out
    ]
    if not present:
        raise IllegalMove("Choose at least one character to check against.")
    foe, card = foe_sheet(campaign, check.foe), app.recorder.new_move_id
    made = party_checks.make(Roller(foe, app.recorder), check, announced)
    resisted = [_resist(app, each, check, card) for each in present]
    defence = foe_sheet(campaign, "").skill(check.defence)
    result = PartyChecked(made, defence.name, tuple(defender for _, defender in resisted))
    what = f"{foe.skill_name(check.skill) if check.foe else 'Check'} against the party"
    who, secret = (foe.name, True) if check.foe else ("", False)
    app.recorder.records.insert(0, Record(who, what, result, secret, move=card))
    app.commit("Check against the party", *_changes(app, [member for member, _ in resisted]))
    app.view.dialog = None


def _member(app: App, character: Character) -> PartyMember:
    fight = characters.running_fight(app, character.id)
    if fight is None:
        return PartyMember(character, characters.sheet_of(app, character))
    fight = with_characters(fight, app.store.characters.get)
    who = next(each for each in fight.combatants if each.character == character.id)
    content, campaign = fight.content_of(who), campaigns.of(app, fight)
    sheet = characters.read_sheet(
        who.profile, content, campaign, who.vitals.conditions, who.vitals.use_counts
    )
    return PartyMember(who, sheet, fight)


def _first_known(sheet: Sheet, *wanted: str) -> str:
    offered = (*wanted, *(each.id for each in sheet.defences))
    return next((each for each in offered if each in sheet.skills), "")


def _resist(
    app: App, member: PartyMember, check: PartyCheck, card: str
) -> tuple[PartyMember, Defender]:
    runner = TurnRunner(member.fighter, Roller(member.sheet, app.recorder, move=card))
    after, defender = party_checks.resist(runner, check)
    return replace(member, fighter=after), defender


def _changes(app: App, party: list[PartyMember]) -> list[Change]:
    """Make the changes that save the members after the check, in their fights and sheets."""
    store, fights = app.store, dict[str, Encounter]()
    saved = [each.fighter for each in party if isinstance(each.fighter, Character)]
    for each in party:
        if each.fight and isinstance(each.fighter, Combatant):
            fights[each.fight.id] = fights.get(each.fight.id, each.fight).updated(each.fighter)
    for fight in fights.values():
        saved += changed_characters(fight, store.characters.get)
    changes = [
        Change(store.encounters, it.id, store.encounters.get(it.id), it) for it in fights.values()
    ]
    changes += [Change(store.characters, it.id, store.characters.get(it.id), it) for it in saved]
    return [each for each in changes if each.before != each.after]
