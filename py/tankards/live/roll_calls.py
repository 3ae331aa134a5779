"""A roll that the GM calls for, and the answers to it."""

from dataclasses import dataclass, replace

from tankards.mechanics.checks import meets
from tankards.mechanics.field_types import Total
from tankards.model.rolls.results import Checked, Rolled


@dataclass(frozen=True)
class Answer:
    """What one character rolled."""

    character: str
    result: Checked | Rolled

    @property
    def total(self) -> int:
        result = self.result
        return result.check.total if isinstance(result, Checked) else result.roll.total

    def reaches(self, number: int) -> bool:
        """Whether the roll meets `number`. A tie does (C1, T2), and a fumble never does (T6)."""
        if isinstance(self.result, Checked):
            return meets(self.total, number)
        return self.result.roll.against(number).success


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
            first, second = map(self.answer_of, self.characters)
            if not (first and second):
                return None
            return first.reaches(second.total) == (character_id == first.character)
        answer = self.answer_of(character_id)
        return answer.reaches(self.number) if answer and self.number is not None else None
