"""A person or a player's character in a dialog: conditions, and a button to roll each skill."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import fighters, people, scenes
from tankards.app.handlers.controls import then_close
from tankards.app.route import to
from tankards.app.taps import call
from tankards.features.showing.views import portrait_button
from tankards.model.asking import resisting
from tankards.model.character.state import Character
from tankards.model.content.profile import named
from tankards.model.content.sheet import Sheet
from tankards.ui.screen import Dialog
from tankards.ui.turn import conditions, health
from tankards.ui.turn.handle import SheetHandle
from tankards.ui.turn.skill_buttons import roll_bonus, skill_groups
from tankards.ui.widgets.buttons import button, choice, link
from tankards.ui.widgets.emblems import profile_emblem
from tankards.ui.widgets.icons import icon
from tankards.ui.widgets.layout import hint, pair
from tankards.ui.wording.words import health_text, signed


def dialog(app: App, campaign_id: str, person_id: str) -> Dialog:
    person = people.required(app, campaign_id, person_id)
    now, shows_numbers = fighters.in_play(app, person), not app.store.preferences.shared_screen
    profile, sheet, is_foe = person.profile, now.sheet, person.is_foe_or_monster

    def value(value_id: str, name: str) -> h.Node:
        has_passive = shows_numbers and sheet.campaign.game.has.passives
        return choice(
            named(name),
            has_passive and f"passive {sheet.passive(value_id).total}",
            call(then_close, call(roll, campaign_id, person.id, value_id)),
            aside=shows_numbers and signed(roll_bonus(sheet, now.fighter.turn, value_id)),
        )

    return Dialog(
        h.span(class_="person-title")[profile_emblem(profile, foe=is_foe), person.name],
        [
            shows_numbers and profile.concept and hint(profile.concept),
            is_foe
            and pair(
                portrait_button(app, campaign_id, profile), _entrance(app, campaign_id, person)
            ),
            shows_numbers and profile.notes.strip() and h.p(class_="written")[profile.notes],
            _vitals(person, sheet, shows_numbers) if app.store.characters.get(person.id) else None,
            skill_groups(sheet, value),
        ],
    )


def roll(app: App, campaign_id: str, person_id: str, value_id: str) -> None:
    """Roll one of a person's skills or abilities."""
    person, step = people.required(app, campaign_id, person_id), fighters.Fighters(app)
    step.keep(person, resisting.roll(step.runner(person), value_id)[0])
    app.commit(f"{person.name} rolls", *step.changes())


def _entrance(app: App, campaign_id: str, person: Character) -> h.Node:
    if person in scenes.people_in(app, campaign_id):
        leave = call(then_close, call(people.send_away, campaign_id, person.id))
        return button("Leave the scene", leave)
    return button("Bring into the scene", call(people.bring_in, campaign_id, person.id), "main")


def _vitals(person: Character, sheet: Sheet, shows_numbers: bool) -> h.Node:
    handle = SheetHandle(person.id)
    left = f"Health of {person.name}, {health_text(person)}"
    return [
        shows_numbers
        and pair(
            button(
                [icon("heart"), health_text(person)],
                health.opener(handle),
                label=f"{left}: damage or heal",
            ),
            link([icon("pencil"), "Edit"], to("characters", person.id, "edit")),
            link([icon("scroll-text"), "Sheet"], to("characters", person.id)),
        ),
        conditions.opener(handle, sheet),
    ]
