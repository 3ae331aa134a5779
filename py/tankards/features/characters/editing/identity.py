"""Editing who a character or foe is: the name, the description, and the emblem or photo."""

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import profiles
from tankards.app.handlers.controls import then_close
from tankards.app.handlers.profiles import ProfileLocation
from tankards.app.taps import call, with_input
from tankards.features.characters.editing.binding import SheetBinding
from tankards.model.basics.emblems import MAX_PHOTO, PHOTO_PIXELS, Emblem, Sign
from tankards.model.character.edits import SetEmblem
from tankards.model.content.profile import Profile
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import button, choice, opens
from tankards.ui.widgets.emblems import emblem, profile_emblem
from tankards.ui.widgets.fields import photo_field, text_field
from tankards.ui.widgets.layout import card, hint

_ABOUT_PHOTOS = (
    f"A photo is shrunk on this device to {PHOTO_PIXELS} by {PHOTO_PIXELS} pixels, at most "
    f"{MAX_PHOTO * 3 // 4000} kB. Files and backups keep it. Links leave it out and show the sign."
)


def identity_card(binding: SheetBinding, profile: Profile, *, foe: bool = False) -> h.Node:
    return card(
        None,
        text_field("Name", profile.name, binding.text("name")),
        text_field("Who they are", profile.concept, binding.text("concept")),
        _emblem_button(binding.location, profile, foe=foe),
    )


def _emblem_button(location: ProfileLocation, profile: Profile, *, foe: bool) -> h.Node:
    """Draw the current emblem on a button that opens the picker."""
    tap = opens(call(_dialog, location))
    return choice(
        "Emblem", "Pick a sign, or use a photo", tap, picture=profile_emblem(profile, foe)
    )


def _dialog(app: App, location: ProfileLocation) -> Dialog:
    profile = profiles.sheet_at(app, location).profile

    def option(sign: Sign) -> h.Node:
        pick = call(profiles.change, location, SetEmblem(sign, profile.photo))
        return button(
            emblem(Emblem(sign), profile.name),
            pick if profile.photo else call(then_close, pick),
            "bare",
            label=_name(sign),
            pressed=sign is profile.emblem,
        )

    remove = button("Remove the photo", call(profiles.change, location, SetEmblem(profile.emblem)))
    return Dialog(
        "Emblem",
        [
            h.div(class_="signs", role="group", aria_label="Signs")[map(option, Sign)],
            photo_field("Use a photo", with_input(profiles.use_photo, location)),
            profile.photo and h.div(class_="cluster chosen-photo")[profile_emblem(profile), remove],
            hint(_ABOUT_PHOTOS),
        ],
    )


def _name(sign: Sign) -> str:
    return "Initials" if sign is Sign.NONE else sign.value.title()
