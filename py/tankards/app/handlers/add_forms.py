"""Forms that add something by name. Leaving with Done also adds a name that was only typed."""

from dataclasses import dataclass

from tankards.app.app import App
from tankards.app.taps import Tap
from tankards.app.view import Message
from tankards.mechanics.errors import RulesError


@dataclass(frozen=True)
class TypedName:
    """The text in the form with this label, and the tap that adds it."""

    label: str
    text: str
    add: Tap


@dataclass(frozen=True)
class TypedNames:
    """What is typed into the add-forms of one screen."""

    names: tuple[TypedName, ...] = ()

    def text(self, label: str) -> str:
        return next((each.text for each in self.names if each.label == label), "")


def type_name(app: App, label: str, add: Tap, text: str) -> None:
    """Keep what is typed into one form, beside what the screen's other forms hold."""
    others = tuple(each for each in app.draft(TypedNames).names if each.label != label)
    app.set_draft(TypedNames((*others, TypedName(label, text, add)) if text else others))


def submit(app: App, label: str, add: Tap, text: str) -> None:
    """Empty one form, and add its text."""
    type_name(app, label, add, "")
    add.given(text)(app)


def submit_all(app: App) -> bool:
    """Add every name that is still typed in a form. Return whether there was any.

    A refused name is quoted in a message and does not block leaving, since its form may be gone.
    """
    names = [each for each in app.draft(TypedNames).names if each.text.strip()]
    app.clear_draft(TypedNames)
    outcomes, refused = [], False
    for each in names:
        try:
            each.add.given(each.text)(app)
            outcomes.append(f"Added “{each.text.strip()}”.")
        except RulesError as refusal:
            outcomes.append(f"“{each.text.strip()}” was not added. {refusal}")
            refused = True
    if names:
        app.view.message = Message(" ".join(outcomes), error=refused)
    return bool(names)
