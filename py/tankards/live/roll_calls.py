"""A roll that the GM calls for, and the answers to it."""

from collections.abc import Container
from dataclasses import dataclass, replace

from tankards.mechanics.checks import meets
from tankards.mechanics.field_types import Total
from tankards.model.rolls.results import Checked, Rolled


@dataclass(frozen=True)
class Answer:
    """What one character rolled. The players get an answer that is `for_gm` with no `result`."""

    character: str
    result: Checked | Rolled | None
    for_gm: bool = False


def total_rolled(result: Checked | Rolled) -> int:
    return result.check.total if isinstance(result, Checked) else result.roll.total


def _reaches(result: Checked | Rolled, number: int) -> bool:
    """Whether a roll meets `number`. A tie does (C1, T2), and a fumble never does (T6)."""
    if isinstance(result, Checked):
        return meets(result.check.total, number)
    return result.roll.against(number).success


@dataclass(frozen=True)
class RollCall:
    """A call for these characters to roll a skill, against `number` if the GM names one.

    With a `resisting_skill` it is an opposed roll, and the second character resists the first.
    """

    id: str
    skill: str
    characters: tuple[str, ...]
    number: Total | None = None
    resisting_skill: str = ""
    answers: tuple[Answer, ...] = ()

    @property
    def is_answered(self) -> bool:
        return not any(map(self.waits_for, self.characters))

    def for_players(self) -> "RollCall | None":
        """The call as the players get it: without secret rolls, and only while it is open."""
        answers = tuple(replace(it, result=None) if it.for_gm else it for it in self.answers)
        return None if self.is_answered else replace(self, answers=answers)

    def among(self, seated: Container[str]) -> "RollCall | None":
        """The call without those who owe an answer and are not `seated`, if any of it is left."""
        asked = tuple(each for each in self.characters if each in seated or self.answer_of(each))
        is_left = len(asked) >= (2 if self.resisting_skill else 1)
        return replace(self, characters=asked) if is_left else None

    def result_of(self, character_id: str) -> Checked | Rolled | None:
        answer = self.answer_of(character_id)
        return answer.result if answer else None

    def answer_of(self, character_id: str) -> Answer | None:
        return next((each for each in self.answers if each.character == character_id), None)

    def waits_for(self, character_id: str) -> bool:
        return character_id in self.characters and not self.answer_of(character_id)

    def skill_of(self, character_id: str) -> str:
        resists = self.resisting_skill and character_id != self.characters[0]
        return self.resisting_skill if resists else self.skill

    def with_answer(self, answer: Answer) -> "RollCall":
        """The call with an answer added. Only a character's first one counts."""
        wanted = self.waits_for(answer.character)
        return replace(self, answers=(*self.answers, answer)) if wanted else self

    def succeeded(self, character_id: str) -> bool | None:
        """Whether a character reached the number, or won the opposed roll, once that is known."""
        if self.resisting_skill:
            first, second = map(self.result_of, self.characters)
            if not (first and second):
                return None
            return _reaches(first, total_rolled(second)) == (character_id == self.characters[0])
        result = self.result_of(character_id)
        return _reaches(result, self.number) if result and self.number is not None else None
