"""Which screen each address opens."""

from tankards.app.app import App
from tankards.ui.screen import Screen
from tankards.ui.widgets.layout import empty, heading


def screen_for(app: App) -> Screen:
    """Draw the screen at the app's address. Each is imported on first use, to keep starts short."""
    match app.view.route.path:
        case ("welcome", *_):
            from tankards.features.welcome.screen import screen
        case ("run", *_):
            from tankards.features.welcome.screen import run_screen

            return run_screen(app)
        case ("roll", *_):
            from tankards.features.dice.screen import screen
        case ("characters", "new", campaign_id, *_):
            from tankards.features.making import new_character

            return new_character.screen(app, campaign_id)
        case ("characters", its_id, "level", *_) if character := app.store.characters.get(its_id):
            from tankards.features.making import level_up

            return level_up.screen(app, character)
        case ("characters", *_):
            from tankards.features.characters.screen import screen
        case ("tricks", *_):
            from tankards.features.characters.sheet.tricks_screen import screen
        case ("combat", *_):
            from tankards.features.combat.screen import screen
            from tankards.features.notebook.screen import beside_fight

            return beside_fight(app, screen(app))
        case ("party", *_):
            from tankards.features.home.screen import screen
        case ("table",) if app.store.preferences.gm and not app.live.is_a_players:
            from tankards.features.home.screen import screen
        case ("shown", *_):
            from tankards.features.showing.screen import screen
        case ("television",):
            from tankards.features.television.opening import screen
        case ("menu", *_):
            from tankards.features.menu.screen import screen
        case ("table", *_):
            from tankards.features.live.screen import screen
        case ("sessions", *_):
            from tankards.features.sessions.screen import screen
        case ("notebook", *_):
            from tankards.features.notebook.screen import screen
        case ("odds", *_):
            from tankards.features.odds.screen import screen
        case ("campaign", _, *_):
            from tankards.features.editor.routes import screen
        case ("campaign", *_):
            from tankards.features.campaign.screen import screen
        case ("join", *_):
            from tankards.features.characters.joining import screen
        case ("open", *_):
            from tankards.features.sharing.opening.screen import screen
        case ("saves", *_):
            from tankards.features.saves.screen import screen
        case ("link", *_):
            from tankards.features.linking.screen import screen
        case ("rules", *_):
            from tankards.features.rules.screen import screen
        case _:
            lost = empty("map", "There is nothing at this address. Pick a screen from the tabs.")
            return Screen("Not found", [heading("Not found"), lost])
    return screen(app)
