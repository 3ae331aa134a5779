"""The switches and numbers that a device remembers."""

from dataclasses import replace

from tankards.app.app import App


def set_gm(app: App, on: bool) -> None:
    app.store.preferences = replace(app.store.preferences, gm=on)


def share_screen(app: App, on: bool) -> None:
    app.store.preferences = replace(app.store.preferences, shared_screen=on)


def keep_awake(app: App, on: bool) -> None:
    app.store.preferences = replace(app.store.preferences, keep_awake=on)


def use_own_dice(app: App, own: bool) -> None:
    app.store.preferences = replace(app.store.preferences, own_dice=own)
    app.say("Roll your own dice, and tap in the faces." if own else "The app rolls the dice.")


def dismiss_erasure_warning(app: App) -> None:
    app.store.preferences = replace(app.store.preferences, knows_of_erasure=True)


def set_foe_attack(app: App, bonus: int) -> None:
    app.store.preferences = replace(app.store.preferences, foe_attack=bonus)


def set_foe_defence(app: App, bonus: int) -> None:
    app.store.preferences = replace(app.store.preferences, foe_defence_bonus=bonus)


def reset(app: App) -> None:
    """Replace saved preferences that cannot be read with the defaults."""
    app.store.reset_preferences()
