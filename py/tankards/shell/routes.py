"""Which screen each address opens."""

from tankards.app.app import App
from tankards.ui.screen import Screen
from tankards.ui.widgets.layout import empty, heading


def screen_for(app: App) -> Screen:
    """Draw the screen at the app's address. Each is imported on first use, to keep starts short."""
    match app.view.route.path:
        case ("welcome", *_):
            from tankards.features.welcome import screen

            return screen.screen(app)
        case ("run", *_):
            from tankards.features.welcome import screen

            return screen.run_screen(app)
        case ("roll", *_):
            from tankards.features.dice import screen as roll

            return roll.screen(app)
        case ("characters", "new", campaign_id, *_):
            from tankards.features.making import new_character

            return new_character.screen(app, campaign_id)
        case ("characters", character_id, "level", *_) if it := app.store.characters.get(
            character_id
        ):
            from tankards.features.making import level_up

            return level_up.screen(app, it)
        case ("characters", *_):
            from tankards.features.characters import screen as characters

            return characters.screen(app)
        case ("tricks", *_):
            from tankards.features.characters.sheet import tricks_screen

            return tricks_screen.screen(app)
        case ("combat", *_):
            from tankards.features.combat import screen as combat

            return combat.screen(app)
        case ("party", *_):
            from tankards.features.party import screen as party

            return party.screen(app)
        case ("table", *_):
            from tankards.features.live import screen as table_screen

            return table_screen.screen(app)
        case ("odds", *_):
            from tankards.features.odds import screen as lab

            return lab.screen(app)
        case ("campaign", _, *_):
            from tankards.features.editor import routes as editor

            return editor.screen(app)
        case ("campaign", *_):
            from tankards.features.campaign import screen as campaign

            return campaign.screen(app)
        case ("join", *_):
            from tankards.features.characters import joining

            return joining.screen(app)
        case ("open", *_):
            from tankards.features.sharing.opening import screen as opening

            return opening.screen(app)
        case ("saves", *_):
            from tankards.features.backups import screen as backups

            return backups.screen(app)
        case ("rules", *_):
            from tankards.features.rules import screen as rules

            return rules.screen(app)
    lost = empty("map", "There is nothing at this address. Pick a screen from the tabs.")
    return Screen("Not found", [heading("Not found"), lost])
