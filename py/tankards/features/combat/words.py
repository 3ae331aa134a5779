"""The tracker's words that differ between the games."""

from dataclasses import dataclass
from typing import assert_never

from tankards.model.content.games import Game


@dataclass(frozen=True, kw_only=True)
class FightWords:
    order_roll: str  # as it stands inside a sentence
    defence_value: str
    margin: str
    defends_unasked: str
    reach_rule: str


def fight_words(game: Game) -> FightWords:
    match game:
        case Game.TANKARDS:
            return FightWords(
                order_roll="Reflexes",
                defence_value="Defense",
                margin="Balance",
                defends_unasked="rolls Defense",
                reach_rule="S7",
            )
        case Game.AVATAR:
            return FightWords(
                order_roll="initiative",
                defence_value="Defence skill",
                margin="margin",
                defends_unasked="takes its best passive defence",
                reach_rule="C9",
            )
        case _:
            assert_never(game)
