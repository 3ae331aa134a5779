"""The two sentences that explain a rule word or a condition, with a link to the full rule."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import htpy as h

from tankards.app.app import App
from tankards.app.handlers import campaigns
from tankards.app.route import to
from tankards.app.terms import Term
from tankards.features.rules.reference import with_settings
from tankards.mechanics.conditions import Condition
from tankards.model.content.campaign import Campaign, changeable_skills
from tankards.model.content.games import Game
from tankards.model.content.profile import named
from tankards.ui.screen import Dialog
from tankards.ui.widgets.buttons import link
from tankards.ui.widgets.icons import icon
from tankards.ui.wording.conditions import effects_text, ending_text
from tankards.ui.wording.words import sentence

CONDITIONS_RULE = "S2"


@dataclass(frozen=True)
class Meaning:
    """What glossary.toml says of one word: its two sentences, and the id of its rule."""

    text: str
    rule: str


@cache
def meanings() -> dict[Term, Meaning]:
    source = files("tankards.features.rules").joinpath("glossary.toml").read_text("utf-8")
    return {Term[name]: Meaning(**entry) for name, entry in tomllib.loads(source).items()}


def dialog(app: App, word: Term | Condition) -> Dialog:
    return _of_term(app, word) if isinstance(word, Term) else _of_condition(app, word)


def _of_term(app: App, term: Term) -> Dialog:
    """Explain a word, with the settings of the campaign that it applies to."""
    meaning = meanings()[term]
    text = with_settings(meaning.text, _campaign_for(app, meaning.rule).settings)
    return _dialog(sentence(term.value[0]), text, meaning.rule)


def _campaign_for(app: App, rule_id: str) -> Campaign:
    """Return the campaign last used among those that play by a rule."""
    if rule_id.startswith("K"):
        return campaigns.active_with_tricks(app)
    return campaigns.active(app, Game.TANKARDS if rule_id.startswith("T") else Game.AVATAR)


def _of_condition(app: App, condition: Condition) -> Dialog:
    """Say what a condition does, and how long it lasts."""
    skills = {
        skill_id: skill.name
        for game in Game
        for skill_id, skill in changeable_skills(campaigns.active(app, game)).items()
    }
    does = effects_text(condition, lambda skill_id: skills.get(skill_id, skill_id))
    does = sentence(does.removesuffix(".")) or "It is a reminder, and changes no number"
    text = f"{does}. It lasts {ending_text(condition.ends, game=campaigns.active(app).game)}."
    return _dialog(named(condition.name), text, CONDITIONS_RULE)


def _dialog(title: str, text: str, rule_id: str) -> Dialog:
    full = link([icon("book-open"), "Read the full rule"], to("rules", rule_id))
    return Dialog(title, [h.p[text], full])
