"""The short ids that a character's belongings use. They are short since they go into QR codes."""

from tankards.app.app import App, new_id

ACCOUNT_LENGTH = 6
THING_ID_LENGTH = 6


def account_of(app: App, character_id: str) -> str:
    """Return the account in a character's ledger that only this device's copy writes to."""
    return app.store.characters.copy_id(character_id)[:ACCOUNT_LENGTH]


def new_thing_id() -> str:
    return new_id()[:THING_ID_LENGTH]
